/* What feeds cost as they come: partial rows, unconvertible values, and many snapshots at once. */
#include "bench/products.h"
#include "bench/timing.h"

/* Each row loses two of its four values. The price, which changes, is always there. */
static void silence_half(const Database *database, int first_day, int days)
{
    static const char *const pairs[] = {"category_id = NULL, name = NULL", "name = NULL, description = NULL",
                                        "description = NULL, category_id = NULL"};
    for (int day = first_day; day < first_day + days; day++) {
        g_autofree char *time = day_of_2024(database, day);
        link_exec(database->link, "UPDATE stg SET %s WHERE modified = %s", pairs[day % 3], time);
    }
    analyze(database, "stg");
}

BENCHMARK(silent, "the feed workload with half of its values silent")
{
    enum { ROWS_A_KEY = 5 };
    const Workload feed = {.changed_one_in = 25, .only_changes = TRUE, .more_rows = ROWS_A_KEY - 1};
    gint64 rows = bench->keys / feed.changed_one_in * ROWS_A_KEY;
    g_auto(Timing) whole = {0};
    g_auto(Timing) silent = {0};
    products_reset(bench->database);
    make_dimension(bench->database, "dim_whole", bench->keys);
    make_dimension(bench->database, "dim_silent", bench->keys);
    for (int turn = 1; turn <= bench->turns; turn++) {
        stage_turn(bench->database, bench->keys, &feed, turn);
        write_job(bench, "dim_whole", DATED, "");
        time_scdd(bench, &whole, "changed", rows);
        silence_half(bench->database, 1 + turn * ROWS_A_KEY, ROWS_A_KEY);
        write_job(bench, "dim_silent", "{table: stg, changed_at: modified, unchanged_when: {in: [null]}}",
                  "");
        time_scdd(bench, &silent, "changed", rows);
    }
    expect_same_history(bench->database, "dim_whole", "dim_silent");
    report(bench, "whole rows", &whole);
    report(bench, "half of the values silent", &silent);
    report_ratio("the speed with silent values over that without", &whole, &silent);
}

static void time_landing(const Bench *bench, int turn, const char *table, gint64 bad, Timing *timing)
{
    const Database *database = bench->database;
    write_job(bench, table, "{table: landing, changed_at: modified}", "on_bad_row: reject");
    empty_table(database, "landing");
    g_autofree char *is_bad = bad
        ? g_strdup_printf("product_id %% %" G_GINT64_FORMAT " = 1 AND product_id <= %" G_GINT64_FORMAT,
                          bench->keys / bad, bench->keys)
        : g_strdup("1 = 0");
    /* In the order of the keys, so that the bad rows lie far apart. SQLite takes any text for a number. */
    link_exec(database->link,
              "INSERT INTO landing SELECT product_id, category_id, name, description, "
              "CASE WHEN %1$s THEN 'abc%2$d' ELSE price || '' END, "
              "CASE WHEN %3$s THEN 'never' ELSE modified || '' END FROM stg ORDER BY stg.product_id",
              is_bad, turn, database_is(database, "sqlite") ? is_bad : "1 = 0");
    analyze(database, "landing");
    time_scdd(bench, timing, "rejected", bad);
}

BENCHMARK(rejects, "100 unconvertible values in a landing table of text")
{
    const Workload usual = {.changed_one_in = 20, .new_percent = 1};
    g_auto(Timing) clean = {0};
    g_auto(Timing) spoilt = {0};
    products_reset(bench->database);
    link_exec(bench->database->link,
              "CREATE TABLE landing (product_id varchar(20), category_id varchar(20), name varchar(50), "
              "description varchar(200), price varchar(20), modified varchar(30))");
    make_dimension(bench->database, "dim_clean", bench->keys);
    make_dimension(bench->database, "dim_spoilt", bench->keys);
    for (int turn = 1; turn <= bench->turns; turn++) {
        stage_turn(bench->database, bench->keys, &usual, turn);
        time_landing(bench, turn, "dim_clean", 0, &clean);
        time_landing(bench, turn, "dim_spoilt", 100, &spoilt);
    }
    expect_same_history(bench->database, "dim_clean", "dim_spoilt");
    report(bench, "all values convert", &clean);
    report(bench, "100 are rejected", &spoilt);
    report_ratio("times as long with the rejects", &spoilt, &clean);
}

/* On every date, the same fifth of the keys changes. */
static void measure_dates(Bench *bench, gint64 dates, Timing *timing)
{
    enum { KEYS = 1000 };
    g_autofree char *keys = numbers(KEYS - 1);
    products_reset(bench->database);
    Link *link = bench->database->link;
    project_write(bench->project,
                  "jobs: {j: {source: {table: stg, mode: snapshot, snapshot_at: modified}, target: dim, key: "
                  "product_id}}");
    stage_products(bench->database, dates, "0", "n", seconds_into_2024(bench->database), "");
    link_exec(link,
              "INSERT INTO stg SELECT n, 1, 'Product', 'A description', CASE WHEN n %% 5 = 0 THEN price ELSE "
              "0 END, modified "
              "FROM stg CROSS JOIN %s",
              keys);
    time_command(bench, timing, "run j --verbose", 0);
    if (link_number(link, "SELECT count(*) FROM dim") != KEYS + (dates - 1) * KEYS / 5)
        rig_fail("each date should add a version to a fifth of the keys");
    g_autofree char *label = g_strdup_printf("%" G_GINT64_FORMAT " dates", dates);
    report(bench, label, timing);
}

BENCHMARK(dates, "snapshots of 1,000 keys in one run: a date for each 5,000 of --keys, and ten times as many")
{
    g_auto(Timing) few = {0};
    g_auto(Timing) many = {0};
    measure_dates(bench, MAX(bench->keys / 5000, 1), &few);
    measure_dates(bench, 10 * MAX(bench->keys / 5000, 1), &many);
    report_ratio("times as long for ten times the dates", &many, &few);
}
