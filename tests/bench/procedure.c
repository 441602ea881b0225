#include "bench/procedure.h"

/* The row types: 0 unchanged, 1 new, 2 changed, 3 missing, 4 renamed, 5 a later row of its key. */

#define CURRENT_VERSION "LEFT JOIN %s d ON d.product_id = s.product_id AND d.is_current = 'T'"

void procedure_prepare(const Database *database)
{
    link_exec(database->link,
              "CREATE TABLE sorted (sid bigint, " PRODUCT_TYPES ", row_type smallint, ends $second)");
    link_exec(database->link, "CREATE TABLE fetched (" PRODUCT_TYPES ")");
    if (database_is_mysql_family(database))
        link_exec(database->link, "SET GLOBAL local_infile = 1");
}

/* Through a pipe between two of the engine's own clients. */
static void fetch_staging(const Database *database)
{
    const char *script = database_is(database, "postgres")
        ? "set -o pipefail; ask() { psql -qX -h 127.0.0.1 -p \"$0\" -U postgres -d dw -c \"$1\"; }; "
          "ask 'COPY stg TO STDOUT' | ask 'COPY fetched FROM STDIN'"
        : "set -o pipefail; ask() { mariadb --no-defaults -h 127.0.0.1 -P \"$0\" -u root --local-infile -qN "
          "dw "
          "-e \"$1\"; }; ask 'SELECT * FROM stg' | ask 'LOAD DATA LOCAL INFILE \"/dev/stdin\" INTO TABLE "
          "fetched'";
    g_autofree char *port = g_strdup_printf("%d", database->port);
    empty_table(database, "fetched");
    g_autoptr(Outcome) outcome = process_finish(process_start(
        (const char *[]){"bash", "-c", script, port, NULL}, &(ProcessOptions){.folder = database->folder}));
    outcome_expect(outcome, 0);
}

static void classify_single_rows(Load load, int least_row_type)
{
    link_exec(load.database->link,
              "INSERT INTO sorted SELECT * FROM (SELECT d.sid, s.*, CASE WHEN d.sid IS NULL THEN 1 "
              "WHEN s.category_id <> d.category_id OR s.description <> d.description OR s.price <> d.price "
              "%s s.name <> d.name THEN %d ELSE 0 END AS row_type, %s" OPEN_END
              " AS ends FROM %s s " CURRENT_VERSION ") joined WHERE row_type >= %d",
              load.workload->overwrites ? "THEN 2 WHEN" : "OR", load.workload->overwrites ? 4 : 2,
              database_is(load.database, "sqlite") ? "" : "TIMESTAMP ",
              load.workload->remote ? "fetched" : "stg", load.table, least_row_type);
}

static void classify_feed(Load load)
{
    link_exec(load.database->link,
              "INSERT INTO sorted SELECT sid, " PRODUCT_COLUMNS
              ", CASE WHEN lag(modified) OVER w IS NULL THEN 2 "
              "ELSE 5 END, coalesce(lead(modified) OVER w, " OPEN_END ") FROM (SELECT d.sid, s.*, "
              "(s.category_id, s.name, s.description, s.price) <> (coalesce(lag(s.category_id) OVER w, "
              "d.category_id), "
              "coalesce(lag(s.name) OVER w, d.name), coalesce(lag(s.description) OVER w, d.description), "
              "coalesce(lag(s.price) OVER w, d.price)) AS is_change FROM stg s " CURRENT_VERSION
              " WINDOW w AS (PARTITION BY s.product_id ORDER BY s.modified)) joined WHERE is_change "
              "WINDOW w AS (PARTITION BY product_id ORDER BY modified)",
              load.table);
}

static void classify(Load load, int least_row_type)
{
    if (load.workload->remote)
        fetch_staging(load.database);
    empty_table(load.database, "sorted");
    if (load.workload->more_rows)
        classify_feed(load);
    else
        classify_single_rows(load, least_row_type);
    /* Each engine has the spelling that it plans well. */
    if (load.workload->snapshot)
        link_exec(load.database->link,
                  "INSERT INTO sorted (sid, product_id, row_type) SELECT sid, product_id, 3 FROM %s d "
                  "WHERE is_current = 'T' AND %s",
                  load.table,
                  database_is(load.database, "postgres")
                      ? "NOT EXISTS (SELECT 1 FROM stg WHERE stg.product_id = d.product_id)"
                      : "product_id NOT IN (SELECT product_id FROM stg)");
}

static void update(Load load, const char *column, const char *value, const char *condition)
{
    gboolean closes = g_str_equal(column, "valid_to");
    if (database_is_mysql_family(load.database))
        link_exec(load.database->link, "UPDATE sorted w STRAIGHT_JOIN %s d SET d.%s = %s%s WHERE %s",
                  load.table, column, value, closes ? ", d.is_current = 'F'" : "", condition);
    else
        link_exec(load.database->link, "UPDATE %s AS d SET %s = %s%s FROM sorted w WHERE %s", load.table,
                  column, value, closes ? ", is_current = 'F'" : "", condition);
}

static void update_and_insert(Load load)
{
    Link *link = load.database->link;
    g_autofree char *today = day_of_2024(load.database, 1 + load.turn);
    const char *start = load.workload->snapshot ? today : "w.modified";
    link_begin(link);
    update(load, "valid_to", start, "w.row_type IN (2, 3) AND d.sid = w.sid");
    if (load.workload->overwrites)
        update(load, "name", "w.name", "w.row_type = 4 AND d.product_id = w.product_id");
    link_exec(link,
              "INSERT INTO %s (" PRODUCT_COLUMNS ", valid_from, valid_to, is_current) SELECT " PRODUCT_COLUMNS
              ", %s, ends, CASE WHEN ends = " OPEN_END " THEN 'T' ELSE 'F' END FROM sorted w "
              "WHERE row_type IN (1, 2, 5)",
              load.table, start);
    link_commit(link);
}

void time_procedure(Load load, Timing *timing)
{
    gint64 started = g_get_monotonic_time();
    classify(load, 0);
    update_and_insert(load);
    time_since(timing, started);
}

void time_bare_writes(Load load, Timing *timing)
{
    classify(load, 1);
    analyze(load.database, "sorted");
    gint64 started = g_get_monotonic_time();
    update_and_insert(load);
    time_since(timing, started);
}
