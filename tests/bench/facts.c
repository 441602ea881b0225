/* What it costs to keep the surrogate keys in a fact table. */
#include "bench/products.h"
#include "bench/timing.h"

#define FACTS "facts: [{table: sale, surrogate_key: product_sk, key: product_id, at: sold_at}]"

/* With the indexes that `scdd check` asks for. */
static void make_facts(const Database *database, const char *table)
{
    link_exec(
        database->link,
        "CREATE TABLE %s (id $identity, product_id int, sold_at $second, amount int, product_sk bigint)",
        table);
    link_exec(database->link, "CREATE INDEX %1$s_by_key ON %1$s (product_id)", table);
    link_exec(database->link, "CREATE INDEX %1$s_by_version ON %1$s (product_sk)", table);
}

/* `key` and `version` are SQL over n. Every other sale falls in the key's first version. */
static void add_facts(const Database *database, const char *table, gint64 count, const char *key,
                      const char *version, int last_day)
{
    g_autofree char *from = numbers(count);
    g_autofree char *early = day_of_2024(database, 0);
    g_autofree char *late = day_of_2024(database, last_day);
    link_exec(database->link,
              "INSERT INTO %s (product_id, sold_at, amount, product_sk) "
              "SELECT %s, CASE WHEN n %% 2 = 0 THEN %s ELSE %s END, n %% 100, %s FROM %s ORDER BY n",
              table, key, early, late, version, from);
    analyze(database, table);
}

static void make_star(Bench *bench, gint64 keys)
{
    products_reset(bench->database);
    make_dimension(bench->database, "dim", keys);
    make_facts(bench->database, "sale");
    empty_table(bench->database, "stg");
    write_job(bench, "dim", DATED, FACTS);
    project_expect(bench->project, 0, "run j");
}

static void time_range_join(const Database *database, Timing *timing)
{
    static const char joined[] = "f.product_sk IS NULL AND d.product_id = f.product_id AND "
                                 "f.sold_at >= d.valid_from AND f.sold_at < d.valid_to";
    gint64 started = g_get_monotonic_time();
    if (database_is_mysql_family(database))
        link_exec(database->link, "UPDATE sale_sql f STRAIGHT_JOIN dim d SET f.product_sk = d.sid WHERE %s",
                  joined);
    else
        link_exec(database->link, "UPDATE sale_sql AS f SET product_sk = d.sid FROM dim d WHERE %s", joined);
    time_since(timing, started);
}

BENCHMARK(facts, "keys for new facts, beside one UPDATE with a range join")
{
    const Database *database = bench->database;
    g_auto(Timing) scdd = {0};
    Timing plain = {0};
    g_autofree char *key = g_strdup_printf("n * 7919 %% %" G_GINT64_FORMAT " + 1", bench->keys / 10);
    make_star(bench, bench->keys / 10);
    make_facts(database, "sale_sql");
    for (int turn = 0; turn < bench->turns; turn++) {
        empty_table(database, "sale");
        add_facts(database, "sale", bench->keys, key, "NULL", 30);
        time_scdd(bench, &scdd, "facts", bench->keys);
        empty_table(database, "sale_sql");
        add_facts(database, "sale_sql", bench->keys, key, "NULL", 30);
        time_range_join(database, &plain);
    }
    link_expect(database->link,
                "SELECT (SELECT sum(product_sk * amount) FROM sale) - (SELECT sum(product_sk * amount) FROM "
                "sale_sql)",
                "0");
    report(bench, "scdd", &scdd);
    report(bench, "the UPDATE", &plain);
    report_ratio("scdd's time over the statement's", &scdd, &plain);
}

/* Each key that changes has ten facts, and all other facts are of other keys. */
static void measure_restating(Bench *bench, gint64 facts, Timing *timing)
{
    enum { ONE_IN = 100, FACTS_A_KEY = 10 };
    gint64 keys = bench->keys / 10, changed = keys / ONE_IN;
    g_autofree char *own =
        g_strdup_printf("((n - 1) - (n - 1) %% %1$d) / %1$d * %2$d + %2$d", FACTS_A_KEY, ONE_IN);
    g_autofree char *other =
        g_strdup_printf("n * 7919 %% %" G_GINT64_FORMAT " * %d + 1 + n %% 99", changed, ONE_IN);
    g_autofree char *version = g_strdup_printf("(SELECT sid FROM dim WHERE product_id = %s AND is_current = "
                                               "CASE WHEN n %% 2 = 0 THEN 'F' ELSE 'T' END)",
                                               other);
    make_star(bench, keys);
    add_facts(bench->database, "sale", facts - changed * FACTS_A_KEY, other, version, 60);
    add_facts(bench->database, "sale", changed * FACTS_A_KEY, own, "NULL", 60);
    project_expect(bench->project, 0, "run j");
    analyze(bench->database, "sale");
    for (int turn = 1; turn <= bench->turns; turn++) {
        stage_turn(bench->database, keys, &(Workload){.changed_one_in = ONE_IN, .only_changes = TRUE}, turn);
        time_scdd(bench, timing, "facts", changed * FACTS_A_KEY / 2);
    }
    g_autofree char *label = g_strdup_printf(
        "%" G_GINT64_FORMAT " keys change, beside %" G_GINT64_FORMAT " facts", changed, facts);
    report(bench, label, timing);
}

BENCHMARK(restate, "the same few keys change beside ten times the facts")
{
    g_auto(Timing) few = {0};
    g_auto(Timing) many = {0};
    measure_restating(bench, bench->keys / 2, &few);
    measure_restating(bench, bench->keys * 5, &many);
    report_ratio("times as long for ten times the facts", &many, &few);
}

/* A version and a fact in every second. */
static void measure_history(Bench *bench, gint64 versions, Timing *timing)
{
    const Database *database = bench->database;
    products_reset(bench->database);
    make_facts(database, "sale");
    project_write(bench->project, "jobs: {j: {source: " DATED ", target: dim, key: product_id, " FACTS "}}");
    stage_products(database, versions, "1", "n", seconds_into_2024(database), "");
    link_exec(database->link, "INSERT INTO sale (product_id, sold_at) SELECT product_id, modified FROM stg");
    time_scdd(bench, timing, "facts", versions);
    g_autofree char *label = g_strdup_printf("%" G_GINT64_FORMAT " versions and facts", versions);
    report(bench, label, timing);
}

BENCHMARK(history, "one key with as many facts as versions, at a hundredth and a tenth of --keys")
{
    g_auto(Timing) few = {0};
    g_auto(Timing) many = {0};
    measure_history(bench, bench->keys / 100, &few);
    measure_history(bench, bench->keys / 10, &many);
    report_ratio("times as long for ten times both", &many, &few);
}
