/* shards_test ENGINE [FILTER]: a dimension that the database spreads over two servers. */
#include "scenarios/gate.h"
#include "shards/cluster.h"
#include "support/project.h"

#include <string.h>

#define WARNING "can leave a run partly written"

enum { KEYS = 8 };

static Cluster cluster;
static Project *project;

static void write_job(const char *apply)
{
    project_write(project,
                  "jobs: {j: {source: {table: stg, changed_at: changed}, target: dim, key: id, apply: %s}}",
                  apply);
}

static int set_up(G_GNUC_UNUSED void **state)
{
    cluster_reset(&cluster);
    g_clear_pointer(&project, project_free);
    project = project_new(cluster.head->odbc);
    write_job("update_insert");
    return 0;
}

static void stage_every_key(const char *city, const char *changed)
{
    link_exec(cluster.head->link, "DELETE FROM stg");
    for (int id = 1; id <= KEYS; id++)
        link_exec(cluster.head->link, "INSERT INTO stg VALUES (%d, '%s', '%s')", id, city, changed);
}

static void run_counting(const char *count, gint64 wanted)
{
    g_autoptr(Outcome) outcome = project_run(project, "run --json");
    outcome_expect(outcome, 0);
    assert_int_equal(outcome_number(outcome, 0, count), wanted);
}

/* Loads every key, and stages a change to each. Returns the shards' rows. */
static char *load_and_stage_changes(void)
{
    stage_every_key("Oslo", "2024-01-10");
    run_counting("new", KEYS);
    stage_every_key("Lima", "2024-01-30");
    return cluster_dump(&cluster);
}

static void expect_dump(const char *wanted)
{
    g_autofree char *dump = cluster_dump(&cluster);
    assert_string_equal(dump, wanted);
}

/* Each shard has some keys, each of them with just these versions. */
static void expect_histories(const char *wanted)
{
    gint64 keys = 0;
    for (int i = 0; i < SHARDS; i++) {
        g_autoptr(GPtrArray) ids = link_rows(cluster.shards[i]->link, "SELECT DISTINCT id FROM dim");
        assert_true(ids->len > 0);
        keys += ids->len;
        for (guint j = 0; j < ids->len; j++) {
            g_autofree char *history =
                link_text(cluster.shards[i]->link,
                          "SELECT city, valid_from, valid_to, is_current FROM dim WHERE id = %s ORDER BY 2",
                          *(GStrv)ids->pdata[j]);
            assert_string_equal(history, wanted);
        }
    }
    assert_int_equal(keys, KEYS);
}

static void history_is_kept(void **state)
{
    write_job(*state);
    g_autofree char *loaded = load_and_stage_changes();
    expect_histories("Oslo|2024-01-10|~|1");

    run_counting("changed", KEYS);
    expect_histories("Oslo|2024-01-10|2024-01-30|0\nLima|2024-01-30|~|1");
    g_autofree char *changed = cluster_dump(&cluster);
    run_counting("unchanged", KEYS);
    expect_dump(changed);

    stage_every_key("Pune", "2024-01-20");
    run_counting("late", KEYS);
    expect_histories("Oslo|2024-01-10|2024-01-20|0\nPune|2024-01-20|2024-01-30|0\nLima|2024-01-30|~|1");
    project_expect(project, 0, "verify");

    project_expect(project, 0, "undo j");
    expect_dump(changed);
    project_expect(project, 0, "undo j");
    expect_dump(loaded);
}

static void merge_is_refused_by_foreign_tables(G_GNUC_UNUSED void **state)
{
    g_autofree char *before = load_and_stage_changes();
    write_job("merge");
    g_autoptr(Outcome) outcome = project_run(project, "run");
    outcome_expect(outcome, 1);
    assert_non_null(strstr(outcome->err, "MERGE"));
    expect_dump(before);
}

/* The run waits at its first insert on one shard. By then it has closed versions on both. */
static void kill_in_mid_run(Database *waiting, Database *killed)
{
    g_autofree char *before = load_and_stage_changes();
    Link *gate = gate_close_on_insert(waiting, "dim");
    if (database_is(waiting, "postgres")) /* postgres_fdw empties its sessions' search path. */
        link_exec(waiting->link, "ALTER FUNCTION pass() SET search_path = public");
    Process *run = project_start(project, "run");
    gate_await(waiting, run);
    database_kill(killed);
    gate_open(gate);
    g_autoptr(Outcome) outcome = process_finish(run);
    outcome_expect(outcome, 1);

    database_restart(killed);
    link_expect(cluster.head->link, "SELECT status FROM scdd_runs ORDER BY run_number", "ok\nfailed");
    expect_dump(before);
    run_counting("changed", KEYS);
    expect_histories("Oslo|2024-01-10|2024-01-30|0\nLima|2024-01-30|~|1");
}

static void the_shard_being_written_dies(G_GNUC_UNUSED void **state)
{
    kill_in_mid_run(cluster.shards[0], cluster.shards[0]);
}

static void the_other_shard_dies(G_GNUC_UNUSED void **state)
{
    kill_in_mid_run(cluster.shards[1], cluster.shards[0]);
}

/* Holds a run after its last write to the shards, kills one, and lets it go on to its commit. Returns whether
   the shards are as they were. */
static gboolean survives_a_kill_before_the_commit(int killed)
{
    set_up(NULL);
    g_autofree char *before = load_and_stage_changes();
    Link *gate = database_connect(cluster.head);
    link_begin(gate);
    link_exec(gate, "SELECT 1 FROM scdd_targets FOR UPDATE");
    Process *run = project_start(project, "run");
    gate_await(cluster.head, run);
    database_kill(cluster.shards[killed]);
    gate_open(gate);
    g_autoptr(Outcome) outcome = process_finish(run);
    outcome_expect(outcome, 1);
    database_restart(cluster.shards[killed]);
    link_expect(cluster.head->link, "SELECT status FROM scdd_runs ORDER BY run_number", "ok\nfailed");
    g_autofree char *after = cluster_dump(&cluster);
    run_counting("read", KEYS);
    expect_histories("Oslo|2024-01-10|2024-01-30|0\nLima|2024-01-30|~|1");
    return g_str_equal(before, after);
}

static void xa_commits_on_all_shards_or_none(G_GNUC_UNUSED void **state)
{
    for (int killed = 0; killed < SHARDS; killed++)
        assert_true(survives_a_kill_before_the_commit(killed));
}

/* Which shard commits first is the server's business. If the other is dead, its work stays. */
static void foreign_tables_can_commit_in_part(G_GNUC_UNUSED void **state)
{
    assert_false(survives_a_kill_before_the_commit(0) && survives_a_kill_before_the_commit(1));
}

static void expect_warning(const char *cause)
{
    g_autoptr(Outcome) outcome = project_run(project, "check");
    outcome_expect(outcome, 0);
    if (cause ? !strstr(outcome->err, WARNING) || !strstr(outcome->err, cause)
              : !!strstr(outcome->err, WARNING))
        rig_fail("check should warn of %s:\n%s", cause ? cause : "nothing", outcome->err);
}

static void check_warns_of_foreign_tables(G_GNUC_UNUSED void **state)
{
    expect_warning("foreign tables");
    link_exec(cluster.head->link, "DROP FOREIGN TABLE dim_0, dim_1");
    link_exec(cluster.head->link,
              "CREATE TABLE near PARTITION OF dim FOR VALUES WITH (MODULUS 1, REMAINDER 0)");
    expect_warning(NULL);
}

static void check_warns_of_spider_without_xa(G_GNUC_UNUSED void **state)
{
    expect_warning(NULL);
    link_exec(cluster.head->link, "SET GLOBAL spider_internal_xa = OFF");
    expect_warning("spider_internal_xa");
}

#define TEST(test) cmocka_unit_test_setup(test, set_up)
#define HISTORY(apply)                                                                                       \
    {                                                                                                        \
        "history_is_kept_by_" apply, history_is_kept, set_up, NULL, apply                                    \
    }
#define ON_BOTH                                                                                              \
    HISTORY("update_insert"), HISTORY("rebuild"), TEST(the_shard_being_written_dies),                        \
        TEST(the_other_shard_dies)

int main(int argc, char **argv)
{
    const struct CMUnitTest on_postgres[] = {ON_BOTH, TEST(merge_is_refused_by_foreign_tables),
                                             cmocka_unit_test(foreign_tables_can_commit_in_part),
                                             TEST(check_warns_of_foreign_tables)};
    const struct CMUnitTest on_mariadb[] = {ON_BOTH, cmocka_unit_test(xa_commits_on_all_shards_or_none),
                                            TEST(check_warns_of_spider_without_xa)};
    if (argc < 2)
        rig_quit("name the engine: postgres or mariadb");
    if (argc > 2)
        cmocka_set_test_filter(argv[2]);
    cluster = cluster_start(argv[1]);
    int status = database_is(cluster.head, "postgres") ? rig_run_tests(on_postgres, G_N_ELEMENTS(on_postgres))
                                                       : rig_run_tests(on_mariadb, G_N_ELEMENTS(on_mariadb));
    g_clear_pointer(&project, project_free);
    cluster_stop(&cluster);
    return status;
}
