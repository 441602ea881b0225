/* Makes each statement of a command fail in turn. Nothing may have changed, and the next try must be exact.
 */
#include "scenarios/sabotage.h"

#include <string.h>

#define RUN "run j --as-of 2024-04-01"

static const char *const stored[] = {"dim",          "stg",       "scdd_memory_dim", "scdd_undo_dim",
                                     "scdd_targets", "scdd_jobs", "scdd_pauses",     "scdd_rejects"};

static char *everything(void)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(stored); i++) {
        g_autofree char *rows = link_dump(database->link, stored[i]);
        g_string_append_printf(text, "%s:\n%s\n", stored[i], rows);
    }
    return g_string_free(text, FALSE);
}

static const char history[] =
    "SELECT id, name, valid_from, valid_to, is_current, nth FROM dim ORDER BY id, nth";
static const char first_history[] =
    "1|oak|2024-03-01|2024-03-10|0|1\n1|elm|2024-03-10|~|1|2\n2|oak|2024-03-01|~|1|1";
static const char second_history[] =
    "1|ash|2024-02-01|2024-03-01|0|1\n1|oak|2024-03-01|2024-03-05|0|2\n1|elm|2024-03-05|~|1|3\n"
    "2|oak|2024-03-01|2024-03-20|0|1\n2|fir|2024-03-20|~|1|2\n3|yew|2024-03-20|~|1|1";

static void stage_first_rows(void)
{
    project_write(project,
                  "jobs: {j: {source: {table: stg, changed_at: ts, watermark: seq}, key: id, on_bad_row: "
                  "reject, late_window: 90d, target: {table: dim, version_number: nth}}}");
    link_exec(database->link, "CREATE TABLE stg (id int, name varchar(20), ts $time, seq int)");
    link_exec(database->link,
              "INSERT INTO stg VALUES (1, 'oak', '2024-03-01', 1), (1, 'elm', '2024-03-10', 2), (2, 'oak', "
              "'2024-03-01', 3)");
}

/* An easy change, a new key, late rows and a bad one. */
static void load_once_and_stage_more(void)
{
    stage_first_rows();
    project_expect(project, 0, RUN);
    link_exec(database->link,
              "INSERT INTO stg VALUES (1, 'ash', '2024-02-01', 4), (1, 'elm', '2024-03-05', 5), (2, 'fir', "
              "'2024-03-20', 6), (3, 'yew', '2024-03-20', 7), (4, 'box', NULL, 8)");
}

static gint64 failures_on_record(void)
{
    return link_number(database->link, "SELECT COUNT(*) FROM scdd_runs WHERE status = 'failed'");
}

/* `first_recorded` is the statement after which a failure must be on record. */
static void fail_each_statement(const char *command, const char *wanted, const char *way_back,
                                const char *first_recorded)
{
    gboolean is_recorded = FALSE;
    int statement = 1;
    for (;; statement++) {
        g_autofree char *before = everything();
        gint64 failures = failures_on_record();
        g_autoptr(Outcome) outcome = sabotage(command, "fail", statement);
        if (!outcome)
            break;
        g_autofree char *after = everything();
        /* A repair is followed by a verify, which has statements of its own. */
        gboolean is_done = !outcome->status || strstr(outcome->out, ": ok");
        if (!is_done && !g_str_equal(before, after))
            rig_fail("it left\n%s\nand not\n%s", after, before);
        if (!is_done && is_recorded)
            assert_int_equal(failures_on_record(), failures + 1);
        is_recorded |= strstr(outcome->err, first_recorded) != NULL;
        if (!is_done)
            project_expect(project, 0, "%s", command);
        link_expect(database->link, history, wanted);
        project_expect(project, 0, "%s", way_back);
    }
    assert_true(is_recorded && statement > 25);
}

static void each_statement_of_a_run(G_GNUC_UNUSED void **state)
{
    load_once_and_stage_more();
    fail_each_statement(RUN, second_history, "undo j", "sabotaged: INSERT INTO ");
}

static void each_statement_of_an_undo(G_GNUC_UNUSED void **state)
{
    load_once_and_stage_more();
    project_expect(project, 0, RUN);
    fail_each_statement("undo j", first_history, RUN,
                        database_is_mysql_family(database) ? "sabotaged: START TRANSACTION"
                                                           : "sabotaged: BEGIN");
}

static void each_statement_of_a_repair(G_GNUC_UNUSED void **state)
{
    load_once_and_stage_more();
    link_exec(database->link, "UPDATE dim SET valid_to = NULL");
    fail_each_statement("verify j --repair", first_history, "undo j", "sabotaged: INSERT INTO ");
}

static void a_first_run_that_is_killed_is_finished_by_the_next(G_GNUC_UNUSED void **state)
{
    for (int statement = 1;; statement += rig_tests_all() ? 1 : 13) {
        fixture_set_up(NULL);
        stage_first_rows();
        g_autoptr(Outcome) outcome = sabotage(RUN, "kill", statement);
        project_expect(project, 0, RUN);
        link_expect(database->link, history, first_history);
        link_expect(database->link, "SELECT format_version FROM scdd_format", "1");
        if (!outcome)
            break;
    }
}

static void a_commit_whose_answer_is_lost_counts(G_GNUC_UNUSED void **state)
{
    load_once_and_stage_more();
    const char *const losses[] = {"lose", "lose all"};
    for (size_t i = 0; i < G_N_ELEMENTS(losses); i++) {
        g_autoptr(Outcome) run = sabotage(RUN " --json", losses[i], 0);
        outcome_expect(run, 0);
        assert_int_equal(outcome_number(run, 0, "new"), 1);
        g_autoptr(Outcome) undo = sabotage("undo j", losses[i], 0);
        outcome_expect(undo, 0);
        link_expect(database->link, history, first_history);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {fixture_test(each_statement_of_a_run),
                                       fixture_test(each_statement_of_an_undo),
                                       fixture_test(each_statement_of_a_repair),
                                       fixture_test(a_first_run_that_is_killed_is_finished_by_the_next),
                                       fixture_test(a_commit_whose_answer_is_lost_counts)};
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
