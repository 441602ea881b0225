#include "scenarios/fixture.h"

Database *database;
Project *project;

int fixture_set_up(G_GNUC_UNUSED void **state)
{
    rig_set_place("%s", "");
    database_reset(database);
    g_clear_pointer(&project, project_free);
    project = project_new(database->odbc);
    return 0;
}

const char *fixture_engine(int argc, char **argv)
{
    return argc > 1 ? argv[1] : "sqlite";
}

int fixture_main(int argc, char **argv, const struct CMUnitTest *tests, size_t count)
{
    database = database_start(fixture_engine(argc, argv));
    if (argc > 2)
        cmocka_set_test_filter(argv[2]);
    int status = rig_run_tests(tests, count);
    g_clear_pointer(&project, project_free);
    g_clear_pointer(&database, database_free);
    return status;
}

void expect_count(const char *command, const char *count, gint64 wanted)
{
    g_autoptr(Outcome) outcome = project_run(project, "%s --json", command);
    outcome_expect(outcome, 0);
    if (outcome_number(outcome, 0, count) != wanted)
        rig_fail("scdd %s should count %" G_GINT64_FORMAT " as %s:\n%s", command, wanted, count,
                 outcome->out);
}

void expect_as_planned(const Outcome *planned, const Outcome *done)
{
    static const char *const counts[] = {"read",        "unchanged", "new",  "changed",  "deleted",
                                         "overwritten", "corrected", "late", "rejected", "written"};
    outcome_expect(planned, done->status);
    for (size_t i = 0; !done->status && i < G_N_ELEMENTS(counts); i++)
        if (outcome_number(planned, 0, counts[i]) != outcome_number(done, 0, counts[i]))
            rig_fail("plan and run count differently:\n%s%s", planned->out, done->out);
}

guint32 fixture_trials(guint32 *first, guint32 usual)
{
    const char *seed = g_getenv("SCDD_TEST_SEED"), *trials = g_getenv("SCDD_TEST_TRIALS");
    *first =
        seed ? g_ascii_strtoull(seed, NULL, 10) : (guint64)g_str_hash(database->flavour->name) % 1000 * 100;
    return trials ? g_ascii_strtoull(trials, NULL, 10) : (guint64)usual * (rig_tests_all() ? 4 : 1);
}
