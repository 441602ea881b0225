#!/usr/bin/env bash
# package_test.sh BUILD: installs that build and unpacks its Debian package in a scratch folder, and tries both.
set -euo pipefail
build=$(readlink -f "$1")
stored=$(readlink -f "$(dirname "$0")/../scenarios/stored")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset SCDD_CONFIG
# The drivers leak, and the other tests watch scdd's own memory.
export ASAN_OPTIONS=detect_leaks=0

expect() {
    [[ $2 == "$3" ]] && return
    printf '%s: got "%s", not "%s"\n' "$1" "$2" "$3" >&2
    exit 1
}

runs_the_example() {
    local folder
    folder=$(mktemp -d -p "$scratch")
    cp "$1/share/scdd/scdd.yaml" "$folder"
    sqlite3 "$folder/demo.db" "CREATE TABLE stg_product (product_id integer, name text, category text, price real);
        INSERT INTO stg_product VALUES (1, 'Kettle', 'Kitchen', 34.9)"
    "$1/bin/scdd" run -c "$folder/scdd.yaml"
    expect "the example's dimension" "$(sqlite3 "$folder/demo.db" 'SELECT name FROM dim_product')" Kettle
}

carries_on_from_format_1() {
    { echo 'connections: {dw: {odbc: "DRIVER={SQLite3};Database=old.db"}}' && cat "$stored/jobs.yaml"; } >old.yaml
    sed 's/$/;/' "$stored/format_1.sqlite.sql" | sqlite3 old.db
    sqlite3 old.db "INSERT INTO stg VALUES (2, 'ash', '2024-03-10', 8)"
    "$1/bin/scdd" run tree -c old.yaml
    expect "the old dimension" "$(sqlite3 old.db 'SELECT name FROM tree WHERE id = 2 ORDER BY valid_from' | xargs)" "oak ash oak"
}

# offers WORD...: what Tab completes the last word to.
offers() {
    COMP_WORDS=("$scratch/prefix/bin/scdd" "$@") COMP_CWORD=$#
    _scdd "${COMP_WORDS[0]}" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

cmake --install "$build" --prefix "$scratch/prefix" >/dev/null
runs_the_example prefix

unit=prefix/lib/systemd/system/scdd.service
grep -q "^ExecStart=$scratch/prefix/bin/scdd serve" $unit
expect "systemd-analyze verify" "$(systemd-analyze verify --recursive-errors=no --man=no $unit 2>&1)" ""
systemd-analyze security --offline=true --threshold=20 $unit | tail -n 1
systemd-sysusers --dry-run --root="$scratch" "$scratch/prefix/lib/sysusers.d/scdd.conf" 2>&1 | grep "user 'scdd'"
promtool check rules prefix/share/scdd/scdd.rules.yml

# shellcheck source=systemd/scdd.bash
source prefix/share/bash-completion/completions/scdd
expect "commands" "$(offers '' | tr ' ' '\n' | sort | xargs)" \
    "changes check erase init log pause plan rejects resume run serve show sql status trigger undo verify"
expect "options" "$(offers trigger --w)" --wait
expect "jobs" "$(offers -c prefix/share/scdd/scdd.yaml run p)" product

manual=$(zcat prefix/share/man/man1/scdd.1.gz | sed 's/\\-/-/g')
for command in $(offers ''); do
    for word in "$command" $(offers "$command" --); do
        [[ $manual == *"\\fB$word\\fR"* ]] || expect "the manual page on scdd $command" nothing "$word"
    done
done

cpack --config "$build/CPackConfig.cmake" -B "$scratch/package" >/dev/null
dpkg-deb --extract package/scdd_*.deb root
runs_the_example root/usr
carries_on_from_format_1 "$scratch/root/usr"
grep -q '^ExecStart=/usr/bin/scdd serve' root/usr/lib/systemd/system/scdd.service
ls root/usr/share/man/man{1/scdd.1,5/scdd.yaml.5}.gz root/usr/share/bash-completion/completions/scdd
dpkg-deb --field package/scdd_*.deb Depends | grep libodbc
dpkg-deb --control package/scdd_*.deb control
test -x control/postinst
