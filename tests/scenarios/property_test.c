/* Random rows in random runs under random conventions, against model.c. */
#include "scenarios/fixture.h"
#include "scenarios/trial.h"
#include "support/value.h"

static Outcome *play(const Trial *trial, const char *command, int run)
{
    g_autofree char *time = hour_text(trial->run_hours[run]);
    Outcome *outcome = project_run(project, "%s j --json --as-of '%s'", command, time);
    outcome_expect(outcome, 0);
    return outcome;
}

static void load_as_planned(const Trial *trial, int run)
{
    trial_stage(trial, database->link, run);
    g_autoptr(Outcome) planned = play(trial, "plan", run);
    g_autoptr(Outcome) done = play(trial, "run", run);
    expect_as_planned(planned, done);
}

static void expect_target(const char *wanted, const char *fault)
{
    g_autofree char *found = link_dump(database->link, "dim");
    if (!g_str_equal(found, wanted))
        rig_fail("%s; the target holds:\n%s\nand should hold:\n%s", fault, found, wanted);
}

static void note_surrogate_keys(void)
{
    link_expect(
        database->link,
        "SELECT sk FROM issued WHERE NOT EXISTS (SELECT 1 FROM dim WHERE scd_id = sk AND id = owner_)", "");
    link_exec(database->link, "DELETE FROM issued");
    link_exec(database->link, "INSERT INTO issued SELECT scd_id, id FROM dim");
}

static char *history(const Trial *trial)
{
    g_autoptr(GPtrArray) rows = link_rows(
        database->link, "SELECT id, a, b, valid_from, valid_to, is_current, nth, touched%s%s FROM dim",
        trial->tombstones ? ", gone" : "", trial->other_types ? ", o, a_before, a_now" : "");
    return rows_text(rows, TRUE);
}

static void replay_writes_nothing(const Trial *trial)
{
    g_autofree char *before = link_dump(database->link, "dim");
    if (!trial->snapshot)
        trial_stage(trial, database->link, EVERY_RUN);
    g_autoptr(Outcome) outcome = play(trial, "run", TRIAL_RUNS - 1);
    expect_target(before, "a replay changed it");
    assert_int_equal(outcome_number(outcome, 0, "written"), 0);
    assert_int_equal(outcome_number(outcome, 0, "unchanged"), outcome_number(outcome, 0, "read"));
}

static void hold_a_trial(guint32 seed)
{
    g_autoptr(Trial) trial = trial_new(seed);
    fixture_set_up(NULL);
    trial_set_up(trial, database->link, project);
    link_exec(database->link, "CREATE TABLE issued (sk bigint, owner_ int)");
    g_autofree char *job = rig_read_file(project->file);

    /* With this many keys every run changes the target, so each is one undo. */
    g_autoptr(GPtrArray) before_runs = g_ptr_array_new_with_free_func(g_free);
    for (int run = 0; run < TRIAL_RUNS; run++) {
        rig_set_place("seed %u, run %d, with\n%s", seed, run + 1, strstr(job, "jobs:"));
        g_ptr_array_add(before_runs, link_dump(database->link, "dim"));
        load_as_planned(trial, run);
        trial_check(trial, database->link, run);
        note_surrogate_keys();
    }
    rig_set_place("seed %u, after its runs, with\n%s", seed, strstr(job, "jobs:"));
    project_expect(project, 0, "verify j");
    replay_writes_nothing(trial);

    g_autofree char *first_history = history(trial);
    int kept_runs = (int)(seed % 2);
    for (int run = TRIAL_RUNS - 1; run >= kept_runs; run--) {
        project_expect(project, 0, "undo j");
        expect_target(before_runs->pdata[run], "undo did not restore it");
    }
    link_exec(database->link, "DELETE FROM issued WHERE sk IN (SELECT scd_id FROM dim)");
    for (int run = kept_runs; run < TRIAL_RUNS; run++) {
        trial_stage(trial, database->link, run);
        outcome_free(play(trial, "run", run));
    }
    g_autofree char *second_history = history(trial);
    if (!g_str_equal(first_history, second_history))
        rig_fail("loading again after undo gave:\n%s\nand not:\n%s", second_history, first_history);
    link_expect(database->link, "SELECT sk FROM issued, dim WHERE sk = scd_id", "");
}

static void history_matches_the_model_and_undo_restores_it(G_GNUC_UNUSED void **state)
{
    guint32 first, trials = fixture_trials(&first, 2);
    for (guint32 seed = first; seed < first + trials; seed++)
        hold_a_trial(seed);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(history_matches_the_model_and_undo_restores_it)};
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
