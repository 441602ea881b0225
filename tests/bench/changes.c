/* Loads into a dimension that has history. */
#include "bench/procedure.h"
#include "bench/products.h"

#include <stdio.h>

static const Workload workloads[] = {
    {.name = "5%", .changed_one_in = 20, .new_percent = 1},
    {.name = "shuffled", .changed_one_in = 20, .new_percent = 1, .shuffled = TRUE},
    {.name = "0.1%", .changed_one_in = 1000},
    {.name = "delta", .changed_one_in = 100, .only_changes = TRUE},
    {.name = "snapshot", .changed_one_in = 20, .new_percent = 1, .snapshot = TRUE},
    {.name = "mixed", .changed_one_in = 20, .new_percent = 1, .overwrites = TRUE},
    {.name = "feed", .changed_one_in = 25, .only_changes = TRUE, .more_rows = 4},
    {.name = "first", .changed_one_in = 20, .first = TRUE},
    {.name = "remote", .changed_one_in = 20, .new_percent = 1, .remote = TRUE},
    {.name = "all", .changed_one_in = 1},
};
static const Workload *const usual = &workloads[0];

static void on_each_workload(Bench *bench, void (*measure)(Bench *, const Workload *))
{
    int measured = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(workloads); i++) {
        const Workload *workload = &workloads[i];
        if (bench->workload ? !g_str_equal(bench->workload, workload->name) : workload->changed_one_in == 1)
            continue;
        if (workload->remote && !bench->database->server && !bench->workload)
            continue;
        printf(" %s\n", workload->name);
        products_reset(bench->database);
        measure(bench, workload);
        measured++;
    }
    if (measured == 0)
        rig_quit("there is no workload \"%s\"; see --help", bench->workload);
}

static void write_workloads_job(const Bench *bench, const Workload *workload, const char *table,
                                const char *apply)
{
    g_autofree char *rest =
        g_strdup_printf("apply: %s%s", apply, workload->overwrites ? ", overwrite: name" : "");
    write_job(bench, table,
              workload->snapshot     ? "{table: stg, mode: snapshot}"
                  : workload->remote ? "{table: stg, changed_at: modified, connection: far}"
                                     : DATED,
              rest);
}

static void time_turn(const Bench *bench, gint64 keys, const Workload *workload, int turn, Timing *timing)
{
    g_autofree char *command = workload->snapshot
        ? g_strdup_printf("run j --json --verbose --as-of 2024-01-%02d", 2 + turn)
        : g_strdup("run j --json --verbose");
    time_command(bench, timing, command, 0);
    if (workload->first)
        expect_count(timing, "new", keys);
    else
        expect_count(timing, "changed", keys / workload->changed_one_in * (1 + workload->more_rows));
}

static void race_the_procedure(Bench *bench, const Workload *workload)
{
    static const char *const tables[] = {"dim_scdd", "dim_procedure", "dim_writes"};
    const Database *database = bench->database;
    g_auto(Timing) scdd = {0};
    Timing procedure = {0}, writes = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        make_dimension(database, tables[i], workload->first ? 1 : bench->keys);
    procedure_prepare(database);
    write_workloads_job(bench, workload, tables[0], "update_insert");
    for (int turn = 1; turn <= bench->turns; turn++) {
        stage_turn(database, bench->keys, workload, turn);
        /* Each goes first in its turn, since the first pays for a cold staging table. */
        for (int place = turn; place < turn + 3; place++) {
            Load load = {database, workload, tables[place % 3], turn};
            if (workload->first)
                empty_table(database, load.table);
            if (place % 3 == 0)
                time_turn(bench, bench->keys, workload, turn, &scdd);
            else if (place % 3 == 1)
                time_procedure(load, &procedure);
            else
                time_bare_writes(load, &writes);
        }
    }
    expect_same_history(database, tables[0], tables[1]);
    expect_same_history(database, tables[0], tables[2]);
    report(bench, "scdd", &scdd);
    report(bench, "the procedure", &procedure);
    report(bench, "the bare writes", &writes);
    report_ratio("scdd's speed over the procedure's", &procedure, &scdd);
    report_ratio("scdd's time over the bare writes'", &scdd, &writes);
}

BENCHMARK(procedure, "scdd beside the classic procedure and the bare writes (the default)")
{
    on_each_workload(bench, race_the_procedure);
}

static void time_turns(Bench *bench, gint64 keys, const Workload *workload, Timing *timing)
{
    for (int turn = 1; turn <= bench->turns; turn++) {
        stage_turn(bench->database, keys, workload, turn);
        time_turn(bench, keys, workload, turn, timing);
    }
}

static void race_the_ways_to_apply(Bench *bench, const Workload *workload)
{
    static const char *const ways[] = {"update_insert", "merge", "rebuild"};
    if (workload->first)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *table = g_strconcat("dim_", ways[i], NULL);
        g_auto(Timing) timing = {0};
        make_dimension(bench->database, table, bench->keys);
        write_workloads_job(bench, workload, table, ways[i]);
        time_turns(bench, bench->keys, workload, &timing);
        if (i > 0)
            expect_same_history(bench->database, table, "dim_update_insert");
        report(bench, ways[i], &timing);
    }
}

BENCHMARK(apply, "the three ways to apply")
{
    on_each_workload(bench, race_the_ways_to_apply);
}

/* The first run on a table makes scdd's own, so it is not timed. */
static void measure_size(Bench *bench, gint64 keys, const Workload *workload, Timing *timing)
{
    products_reset(bench->database);
    make_dimension(bench->database, "dim", keys);
    write_job(bench, "dim", DATED, "");
    empty_table(bench->database, "stg");
    project_expect(bench->project, 0, "run j");
    time_turns(bench, keys, workload, timing);
    g_autofree char *label = g_strdup_printf("%" G_GINT64_FORMAT " rows against %" G_GINT64_FORMAT " keys",
                                             outcome_number(timing->last_run, 0, "read"), keys);
    report(bench, label, timing);
}

static Workload only_rows(gint64 rows, gint64 keys)
{
    return (Workload){.changed_one_in = MAX(1, keys / rows), .only_changes = TRUE};
}

BENCHMARK(small, "a run of 10 rows, from start to exit")
{
    g_auto(Timing) timing = {0};
    Workload ten = only_rows(10, bench->keys / 10);
    measure_size(bench, bench->keys / 10, &ten, &timing);
}

BENCHMARK(dimension, "the same few rows against a dimension ten times as large")
{
    g_auto(Timing) small = {0};
    g_auto(Timing) large = {0};
    gint64 rows = MIN(1000, bench->keys / 10);
    Workload of_small = only_rows(rows, bench->keys / 10), of_large = only_rows(rows, bench->keys);
    measure_size(bench, bench->keys / 10, &of_small, &small);
    measure_size(bench, bench->keys, &of_large, &large);
    report_ratio("times as long for ten times the dimension", &large, &small);
}

BENCHMARK(keys, "ten times the keys: half of --keys, and five times it")
{
    g_auto(Timing) small = {0};
    g_auto(Timing) large = {0};
    measure_size(bench, bench->keys / 2, usual, &small);
    measure_size(bench, bench->keys * 5, usual, &large);
    report_ratio("times as long for ten times the keys", &large, &small);
}

static void measure_versions(Bench *bench, int versions, Timing *timing)
{
    gint64 keys = bench->keys / 5;
    products_reset(bench->database);
    write_plain_job(bench);
    for (int turn = 0; turn < versions; turn++) {
        stage_turn(bench->database, keys, &(Workload){.changed_one_in = 1}, turn);
        project_expect(bench->project, 0, "run j");
    }
    analyze(bench->database, "dim");
    /* stage_turn would set the other keys back to their first version. */
    for (int turn = versions; turn < versions + bench->turns; turn++) {
        g_autofree char *today = day_of_2024(bench->database, 1 + turn);
        link_exec(bench->database->link,
                  "UPDATE stg SET price = price + 1, modified = %s WHERE product_id %% 20 = 0", today);
        analyze(bench->database, "stg");
        time_scdd(bench, timing, "changed", keys / 20);
    }
    g_autofree char *label =
        g_strdup_printf("%" G_GINT64_FORMAT " keys of %d versions, 5%% changed", keys, versions);
    report(bench, label, timing);
}

BENCHMARK(versions, "ten versions a key in place of two")
{
    g_auto(Timing) few = {0};
    g_auto(Timing) many = {0};
    measure_versions(bench, 2, &few);
    measure_versions(bench, 10, &many);
    report_ratio("times as long for five times the versions", &many, &few);
}

static void measure_widths(Bench *bench, const char *label, const char *alteration, Timing *timing)
{
    static const Workload snapshot = {.changed_one_in = 20, .new_percent = 1, .snapshot = TRUE};
    products_reset(bench->database);
    link_exec(bench->database->link, "ALTER TABLE stg %s", alteration);
    make_dimension(bench->database, "dim", bench->keys);
    link_exec(bench->database->link, "ALTER TABLE dim %s", alteration);
    analyze(bench->database, "dim");
    write_workloads_job(bench, &snapshot, "dim", "update_insert");
    time_turns(bench, bench->keys, &snapshot, timing);
    report(bench, label, timing);
}

BENCHMARK(widths, "a snapshot in columns that are declared far wider than their values (MariaDB and MySQL)")
{
    g_auto(Timing) usual_widths = {0};
    g_auto(Timing) wide_values = {0};
    g_auto(Timing) wide_key = {0};
    if (!database_is_mysql_family(bench->database))
        return;
    measure_widths(bench, "the usual widths", "MODIFY name varchar(50)", &usual_widths);
    measure_widths(bench, "two values of varchar(4000)",
                   "MODIFY name varchar(4000), MODIFY description varchar(4000)", &wide_values);
    measure_widths(bench, "a key of varchar(255)", "MODIFY product_id varchar(255) NOT NULL", &wide_key);
}
