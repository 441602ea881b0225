/* Loads into an empty target, and what follows them at once. */
#include "bench/products.h"
#include "bench/timing.h"

#include <stdio.h>

#define DIM_COLUMNS "product_id, category_id, name, description, price, valid_from, valid_to, is_current"

/* Leaves the table empty, as scdd creates it. */
static void let_scdd_create(Bench *bench, const char *table)
{
    link_exec(bench->database->link, "DROP TABLE IF EXISTS %s", table);
    project_write(
        bench->project,
        "jobs: {j: {source: {table: stg, changed_at: modified, where: 1 = 0}, target: %s, key: product_id}}",
        table);
    project_expect(bench->project, 0, "run j");
}

/* Times scdd into dim and the query into dim_sql, which must give the same. */
static void race_a_query(Bench *bench, gint64 keys, const char *query, Timing *scdd, Timing *plain)
{
    for (int turn = 0; turn < bench->turns; turn++) {
        let_scdd_create(bench, "dim_sql");
        gint64 started = g_get_monotonic_time();
        link_exec(bench->database->link, "INSERT INTO dim_sql (" DIM_COLUMNS ") %s", query);
        time_since(plain, started);
        let_scdd_create(bench, "dim");
        write_plain_job(bench);
        time_scdd(bench, scdd, "new", keys);
    }
    expect_same_history(bench->database, "dim", "dim_sql");
}

static void stage_once(Database *database, gint64 keys)
{
    products_reset(database);
    stage_turn(database, keys, &(Workload){.changed_one_in = 1}, 0);
}

BENCHMARK(first, "a first load beside a plain INSERT ... SELECT")
{
    g_auto(Timing) scdd = {0};
    Timing plain = {0};
    stage_once(bench->database, bench->keys);
    race_a_query(bench, bench->keys, "SELECT stg.*, NULL, TRUE FROM stg", &scdd, &plain);
    report(bench, "scdd", &scdd);
    report(bench, "INSERT ... SELECT", &plain);
    report_ratio("scdd's time over the statement's", &scdd, &plain);
}

static void time_replays(Bench *bench, gint64 rows, Timing *timing)
{
    analyze(bench->database, "dim");
    for (int turn = 0; turn < bench->turns; turn++)
        time_scdd(bench, timing, "unchanged", rows);
}

/* A key's price stays the same in one row of five, so there are rows to remember. */
static void measure_feed(Bench *bench, gint64 keys, gint64 rows, Timing *scdd)
{
    static const char window_query[] =
        "SELECT " PRODUCT_COLUMNS ", lead(modified) OVER w, lead(modified) OVER w IS NULL "
        "FROM (SELECT stg.*, lag(price) OVER (PARTITION BY product_id ORDER BY modified) AS old_price FROM "
        "stg) s "
        "WHERE old_price IS NULL OR old_price <> price WINDOW w AS (PARTITION BY product_id ORDER BY "
        "modified)";
    Timing plain = {0};
    g_auto(Timing) replay = {0};
    products_reset(bench->database);
    g_autofree char *key = g_strdup_printf("(n - 1) %% %" G_GINT64_FORMAT, keys);
    g_autofree char *price = g_strdup_printf("(n - 1 - %s) / %" G_GINT64_FORMAT " %% 5 %% 4", key, keys);
    stage_products(bench->database, rows, key, price, seconds_into_2024(bench->database), "ORDER BY n");
    race_a_query(bench, keys, window_query, scdd, &plain);
    time_replays(bench, rows, &replay);
    printf(" %" G_GINT64_FORMAT " rows over %" G_GINT64_FORMAT " keys\n", rows, keys);
    report(bench, "first load", scdd);
    report(bench, "one query with window functions", &plain);
    report(bench, "again, over the same staging", &replay);
}

/* The run that is undone overwrites a value in every version of one key, which is text. */
static void measure_long_undo(Bench *bench, gint64 versions, Timing *undo)
{
    Database *database = bench->database;
    products_reset(database);
    project_write(bench->project,
                  "jobs: {j: {source: {table: stg, changed_at: modified}, target: dim, key: name, "
                  "overwrite: category_id}}");
    stage_products(database, versions, "1", "n", seconds_into_2024(database), "");
    project_expect(bench->project, 0, "run j");
    link_exec(database->link, "UPDATE stg SET category_id = 2");
    project_expect(bench->project, 0, "run j");
    time_command(bench, undo, "undo j", 0);
}

/* Only a text tells the rows' order. */
static void measure_one_moment(Bench *bench, gint64 rows, Timing *replay)
{
    products_reset(bench->database);
    project_write(bench->project,
                  "jobs: {j: {source: {table: stg, changed_at: modified, order_by: name}, target: dim, key: "
                  "product_id}}");
    g_autofree char *day = day_of_2024(bench->database, 1);
    stage_products(bench->database, rows, "1", "n", day, "");
    link_exec(bench->database->link, "UPDATE stg SET name = 'Step ' || price");
    project_expect(bench->project, 0, "run j");
    time_replays(bench, rows, replay);
}

BENCHMARK(timeline, "several rows a key: first load, replay, and one long key with its undo")
{
    g_auto(Timing) tenth = {0};
    g_auto(Timing) whole = {0};
    measure_feed(bench, bench->keys / 50, bench->keys / 10, &tenth);
    measure_feed(bench, bench->keys / 5, bench->keys, &whole);
    report_ratio("first load, times as long for ten times the rows", &whole, &tenth);

    g_auto(Timing) single = {0};
    stage_once(bench->database, bench->keys);
    project_expect(bench->project, 0, "run j");
    time_replays(bench, bench->keys, &single);
    report(bench, "again, over as many rows of one a key", &single);

    g_auto(Timing) short_key = {0};
    g_auto(Timing) long_key = {0};
    measure_feed(bench, 1, bench->keys / 100, &short_key);
    measure_feed(bench, 1, bench->keys / 10, &long_key);
    report_ratio("first load, times as long for ten times the rows", &long_key, &short_key);

    g_auto(Timing) short_undo = {0};
    g_auto(Timing) long_undo = {0};
    measure_long_undo(bench, bench->keys / 100, &short_undo);
    measure_long_undo(bench, bench->keys / 10, &long_undo);
    report_ratio("undo, times as long for ten times the versions", &long_undo, &short_undo);

    g_auto(Timing) short_replay = {0};
    g_auto(Timing) long_replay = {0};
    measure_one_moment(bench, bench->keys / 100, &short_replay);
    measure_one_moment(bench, bench->keys / 10, &long_replay);
    report_ratio("replay of one key and time, times as long for ten times the rows", &long_replay,
                 &short_replay);
}

static void measure_width(Bench *bench, gint64 keys, int columns, Timing *timing)
{
    g_autoptr(GString) types = g_string_new("id int");
    g_autoptr(GString) values = g_string_new("n");
    for (int i = 1; i <= columns; i++) {
        g_string_append_printf(types, i % 2 ? ", c%d int" : ", c%d varchar(8)", i);
        g_string_append_printf(values, i % 2 ? ", n %% 1000 + %d" : ", 'v' || (n %% 1000 + %d)", i);
    }
    products_reset(bench->database);
    Link *link = bench->database->link;
    g_autofree char *from = numbers(keys);
    link_exec(link, "CREATE TABLE wide (%s)", types->str);
    link_exec(link, "INSERT INTO wide SELECT %s FROM %s ORDER BY n", values->str, from);
    project_write(bench->project, "jobs: {j: {source: wide, target: dim, key: id}}");
    project_expect(bench->project, 0, "run j");
    analyze(bench->database, "dim");
    for (int turn = 0; turn < bench->turns; turn++) {
        link_exec(link, "UPDATE wide SET c1 = c1 + 1 WHERE id %% 20 = 0");
        analyze(bench->database, "wide");
        time_scdd(bench, timing, "changed", keys / 20);
    }
    g_autofree char *label =
        g_strdup_printf("%" G_GINT64_FORMAT " keys of %d columns, 5%% changed", keys, columns);
    report(bench, label, timing);
}

BENCHMARK(columns, "200 columns in place of 10")
{
    enum { NARROW = 10, WIDE = 200 };
    g_auto(Timing) narrow = {0};
    g_auto(Timing) wide = {0};
    gint64 keys = bench->keys / 10;
    measure_width(bench, keys, NARROW, &narrow);
    measure_width(bench, keys, WIDE, &wide);
    printf("  %-52s %8.3f s\n", "each more column, for a million keys",
           (median(&wide) - median(&narrow)) / (WIDE - NARROW) * 1e6 / (double)keys);
}

/* The engine is the source. The target is another server of the same engine. */
BENCHMARK(remote, "a source in another database")
{
    g_autoptr(Database) target =
        database_start_with(bench->database->flavour->name, &(DatabaseOptions){.production = TRUE});
    g_auto(Timing) first = {0};
    g_auto(Timing) again = {0};
    stage_once(bench->database, bench->keys);
    project_write(bench->project,
                  "  target: {odbc: '%s'}\njobs:\n  j: {connection: target, target: dim, key: product_id,\n"
                  "      source: {connection: dw, table: stg, changed_at: modified}}",
                  target->odbc);
    time_scdd(bench, &first, "new", bench->keys);
    analyze(target, "dim");
    for (int turn = 0; turn < bench->turns; turn++)
        time_scdd(bench, &again, "unchanged", bench->keys);
    report(bench, "first load", &first);
    report(bench, "again, with nothing changed", &again);
    printf("  %-52s %8.0f\n", "rows a second, with nothing changed", (double)bench->keys / median(&again));
}
