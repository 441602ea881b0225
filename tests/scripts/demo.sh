#!/usr/bin/env bash
# demo.sh PROGRAM FOLDER: shows the service at work on the example job file, in a folder that it makes anew.
set -euo pipefail
scdd=$(readlink -f "$1")
example=$(readlink -f "$(dirname "$0")/../../config/scdd.yaml")
mkdir -p "$2"
cd "$2"
rm -f demo.db demo.db-wal demo.db-shm
cp "$example" scdd.yaml

# The control socket's folder. The checkout may lie too deep for the 107 bytes of a socket's path.
RUNTIME_DIRECTORY=$(mktemp -d)
export RUNTIME_DIRECTORY SCDD_CONFIG=$PWD/scdd.yaml
unset NOTIFY_SOCKET JOURNAL_STREAM
service=

stop_service() {
    if [[ -n $service ]] && kill "$service" 2>/dev/null; then
        wait "$service"
    fi
    service=
}
trap 'stop_service; rm -rf "$RUNTIME_DIRECTORY"' EXIT

step() {
    printf '\n== %s\n' "$1"
}

sql() {
    sqlite3 -batch -init /dev/null -cmd '.timeout 10000' demo.db "$1"
}

stage() {
    echo "$1"
    sql "$1"
}

await_versions() {
    local deadline=$((SECONDS + 60))
    until [[ $(sql 'SELECT count(*) FROM dim_product' 2>/dev/null) == "$1" ]]; do
        if ((SECONDS > deadline)) || ! kill -0 "$service" 2>/dev/null; then
            echo "The service did not load the change." >&2
            exit 1
        fi
        sleep 0.1
    done
}

step "A staging table, in $2/demo.db"
sql 'PRAGMA journal_mode = WAL' >/dev/null
stage "CREATE TABLE stg_product (product_id integer, name varchar(40), category varchar(20), price decimal(8,2));
INSERT INTO stg_product VALUES (1, 'Kettle', 'Kitchen', 34.90), (2, 'Desk lamp', 'Office', 21.50);"

step "The job file"
grep -Ev '^\s*(#|$)' scdd.yaml

step "scdd serve: it creates dim_product and loads it"
"$scdd" serve 2>&1 &
service=$!
await_versions 2

step "A price changes and a product is added; the service notices"
sleep 1
stage "BEGIN;
UPDATE stg_product SET price = 29.90 WHERE product_id = 1;
INSERT INTO stg_product VALUES (3, 'Teapot', 'Kitchen', 18.25);
COMMIT;"
await_versions 4
stop_service

step "The history in dim_product"
sqlite3 -batch -init /dev/null -header -column -nullvalue NULL demo.db \
    'SELECT * FROM dim_product ORDER BY product_id, valid_from'

step "The same job on MySQL or MariaDB"
cat <<TEXT
Install a driver (apt-get install odbc-mariadb), and change the connection in $2/scdd.yaml:

    odbc: "DRIVER={MariaDB Unicode};SERVER=127.0.0.1;DATABASE=dw;UID=etl"
    password_file: dw.password

Then, with a table stg_product in that database:

    $1 check -c $2/scdd.yaml
    $1 serve -c $2/scdd.yaml
TEXT
