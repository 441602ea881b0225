/* Every command at two sizes, to find a cost that grows faster than its rows. */
#include "bench/products.h"
#include "bench/timing.h"

#include <stdio.h>

typedef enum { FRESH, STALE, NONE } Statistics;

typedef struct {
    const char *label;
    int day;         /* staging gets every key, dated on this day of 2024; 0 leaves it as it is */
    int price;       /* in those rows */
    const char *sql; /* comes next */
    const char *command;
    int status;
} Step;

/* The jobs share nothing but staging. */
static const char jobs[] =
    "jobs:\n"
    "  j: &j {source: {table: stg, changed_at: modified, order_by: category_id}, target: dim, key: "
    "product_id,\n"
    "         personal: name}\n"
    "  pruning: {<<: *j, retention: 0s}\n"
    "  snapshot: {source: {table: stg, mode: snapshot, max_deletes: 100%}, target: dim_snapshot, key: "
    "product_id,\n"
    "             overwrite: name}\n"
    "  scoped: {source: {table: stg, mode: snapshot, scope: category_id, max_deletes: 60%},\n"
    "           target: dim_scoped, key: product_id}\n"
    "  dated: {source: {table: stg, mode: snapshot, snapshot_at: modified}, target: dim_dated, key: "
    "product_id}\n"
    "  fed: {feeds: [{query: 'SELECT product_id, name, modified FROM stg', changed_at: modified},\n"
    "                {query: 'SELECT product_id, price, modified FROM stg', changed_at: modified}],\n"
    "        target: dim_fed, key: product_id}\n"
    "  emptying: {source: {table: stg, after_load: delete}, target: dim_emptying, key: product_id}\n"
    "  bare: {source: {table: stg, changed_at: modified}, target: dim_bare, key: product_id,\n"
    "         facts: {table: sale, surrogate_key: sk, key: product_id}}\n"
    "  joined: {sources: [{table: stg, starts_at: modified}], target: dim_joined, key: product_id}\n";

static const Step steps[] = {
    {"run, first load", 10, 1, NULL, "run j", 0},
    {"snapshot, first load", 0, 0, NULL, "run snapshot", 0},
    {"scope, first load", 0, 0, NULL, "run scoped", 0},
    {"snapshot_at, first load", 0, 0, NULL, "run dated", 0},
    {"feeds, first load", 0, 0, NULL, "run fed", 0},
    {"no index, first load", 0, 0,
     "CREATE TABLE dim_bare (scd_id $identity, " PRODUCT_TYPES ", valid_from $time, valid_to $time)",
     "run bare", 0},
    {"sources, first load", 0, 0, NULL, "run joined", 0},
    {"plan", 20, 2, NULL, "plan j", 0},
    {"run, every key changes", 0, 0, NULL, "run j", 0},
    {"run, nothing changes", 0, 0, NULL, "run j", 0},
    {"snapshot_at, the next date", 0, 0, NULL, "run dated", 0},
    {"feeds, every key changes", 0, 0, NULL, "run fed", 0},
    {"no index, every key changes", 0, 0, NULL, "run bare", 0},
    {"no index, undo", 0, 0, NULL, "undo bare", 0},
    {"sources, every key changes", 0, 0, NULL, "run joined", 0},
    {"snapshot, half are missing", 0, 0, "DELETE FROM stg WHERE product_id % 2 = 0", "run snapshot", 0},
    {"scope, half are missing", 0, 0, NULL, "run scoped", 0},
    {"run, rows to remember", 40, 2, NULL, "run j", 0},
    {"run, every row is late", 30, 3, NULL, "run j", 0},
    {"changes", 0, 0, NULL, "changes j", 0},
    {"undo", 0, 0, NULL, "undo j", 0},
    {"show", 0, 0, NULL, "show j", 0},
    {"log", 0, 0, NULL, "log j", 0},
    {"init", 0, 0, NULL, "init --source stg --target dim --odbc", 0},
    {"verify", 0, 0, "UPDATE dim SET valid_to = NULL WHERE product_id % 2 = 0", "verify j", 3},
    {"verify --repair", 0, 0, NULL, "verify j --repair", 0},
    {"erase, one key", 0, 0, NULL, "erase j 1", 0},
    {"after_load, each row twice", 0, 0, "INSERT INTO stg SELECT * FROM stg", "run emptying", 0},
    {"run, pruning old records", 0, 0, NULL, "run pruning", 0},
};

static void analyze_all(const Database *database)
{
    g_auto(GStrv) tables = link_user_tables(database->link);
    for (GStrv table = tables; *table; table++)
        analyze(database, *table);
}

/* stage_products would give staging statistics. */
static void stage(const Database *database, gint64 keys, const Step *step)
{
    g_autofree char *from = numbers(keys);
    g_autofree char *time = day_of_2024(database, step->day);
    empty_table(database, "stg");
    link_exec(database->link,
              "INSERT INTO stg SELECT n, n - n %% 5, 'Product ' || n, 'A description', %d, %s FROM %s",
              step->price, time, from);
}

/* Leaves statistics which say that every table is empty. */
static void spoil_statistics(const Bench *bench, gint64 keys)
{
    stage(bench->database, keys, &steps[0]);
    project_expect(bench->project, 0, "run j snapshot joined");
    project_expect(bench->project, 0, "undo j");
    project_expect(bench->project, 0, "undo snapshot");
    project_expect(bench->project, 0, "undo joined");
    empty_table(bench->database, "stg");
    analyze_all(bench->database);
}

static void time_steps(Bench *bench, gint64 keys, Statistics statistics, double *seconds)
{
    Database *database = bench->database;
    products_reset(database);
    link_exec(database->link, "CREATE TABLE sale (product_id int, sk bigint)");
    project_write(bench->project, "%s", jobs);
    if (statistics == STALE)
        spoil_statistics(bench, keys);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        const Step *step = &steps[i];
        g_auto(Timing) timing = {0};
        g_autofree char *command = g_str_has_suffix(step->command, "--odbc")
            ? g_strdup_printf("%s '%s'", step->command, database->odbc)
            : g_strdup(step->command);
        if (step->day)
            stage(database, keys, step);
        if (step->sql)
            link_exec(database->link, "%s", step->sql);
        if (statistics == FRESH)
            analyze_all(database);
        time_command(bench, &timing, command, step->status);
        seconds[i] = median(&timing);
    }
}

static void let_server_analyze(const Database *database, gboolean may)
{
    if (database_is_mysql_family(database))
        link_exec(database->link, "SET GLOBAL innodb_stats_auto_recalc = %d", may);
    if (database_is(database, "postgres")) {
        link_exec(database->link, "ALTER SYSTEM SET autovacuum = %d", may);
        link_exec(database->link, "SELECT pg_reload_conf()");
    }
}

BENCHMARK(growth, "every command at a hundredth and a tenth of --keys, with fresh, stale and no statistics")
{
    static const char *const names[] = {"fresh", "stale", "no"};
    let_server_analyze(bench->database, FALSE);
    for (Statistics statistics = FRESH; statistics <= NONE; statistics++) {
        double small[G_N_ELEMENTS(steps)], large[G_N_ELEMENTS(steps)];
        time_steps(bench, bench->keys / 100, statistics, small);
        time_steps(bench, bench->keys / 10, statistics, large);
        printf(" with %s statistics: %" G_GINT64_FORMAT " keys, ten times as many, and the ratio\n",
               names[statistics], bench->keys / 100);
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
            printf("  %-30s %8.3f s %8.3f s %6.1f\n", steps[i].label, small[i], large[i],
                   large[i] / small[i]);
    }
    let_server_analyze(bench->database, TRUE);
}
