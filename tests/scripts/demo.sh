#!/usr/bin/env bash
# demo.sh PROGRAM FOLDER: shows the service at work on the example job file, and then a small star.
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

show() {
    sqlite3 -batch -init /dev/null -header -column -nullvalue NULL demo.db "$1"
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
show 'SELECT * FROM dim_product ORDER BY product_id, valid_from'

# Runs scdd on the star, and fails unless the sale is then in that city.
sale_after() {
    echo "\$ scdd $1 customer"
    "$scdd" "$1" customer -c star.yaml 2>&1
    show 'SELECT amount, sold_on, customer_sk, city, is_inferred FROM fact_sale JOIN dim_customer ON scd_id = customer_sk'
    [[ $(sql 'SELECT city FROM fact_sale JOIN dim_customer ON scd_id = customer_sk') == "$2" ]]
}

step "A second job keeps a fact table pointing at the right version"
tee star.yaml <<'TEXT'
connections:
  dw: {odbc: "DRIVER={SQLite3};Database=demo.db"}
jobs:
  customer:
    source: {table: stg_customer, changed_at: modified}
    target:
      table: dim_customer
      valid_from: {first: 1900-01-01}
      unknown: {surrogate_key: -1, values: {city: Unknown}}
      inferred_flag: is_inferred
    key: customer_id
    facts:
      - {table: fact_sale, surrogate_key: customer_sk, key: buyer_id, at: sold_on, infer: true}
TEXT
sql "CREATE TABLE stg_customer (customer_id integer, city varchar(40), modified date);
CREATE TABLE fact_sale (amount integer, buyer_id integer, sold_on date, customer_sk integer);
CREATE INDEX fact_sale_buyer ON fact_sale (buyer_id);
CREATE INDEX fact_sale_customer ON fact_sale (customer_sk);"

step "A sale comes before its customer, and gets an inferred member"
stage "INSERT INTO fact_sale (amount, buyer_id, sold_on) VALUES (120, 7, '2024-03-15');"
sale_after run Unknown

step "The customer arrives, and takes over that row"
stage "INSERT INTO stg_customer VALUES (7, 'Leeds', '2024-01-10'), (7, 'Porto', '2024-06-01');"
sale_after run Leeds

step "A change of address from before the sale comes late, and the sale moves to its version"
stage "INSERT INTO stg_customer VALUES (7, 'York', '2024-03-01');"
sale_after run York

step "That was a mistake, and undo moves the sale back"
sale_after undo Leeds

step "The first job on MySQL or MariaDB"
cat <<TEXT
Install a driver (apt-get install odbc-mariadb), and change the connection in $2/scdd.yaml:

    odbc: "DRIVER={MariaDB Unicode};SERVER=127.0.0.1;DATABASE=dw;UID=etl"
    password_file: dw.password

Then, with a table stg_product in that database:

    $1 check -c $2/scdd.yaml
    $1 serve -c $2/scdd.yaml
TEXT
