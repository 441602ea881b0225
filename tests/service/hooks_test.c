/* on_change and on_failure. */
#include "service/scene.h"

#include <string.h>

static char *written_by_hook(const char *name)
{
    g_autofree char *path = project_path(scene.project, name);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static guint lines_in(const char *name)
{
    g_autofree char *text = written_by_hook(name);
    guint count = 0;
    for (const char *at = text; *at; at++)
        count += *at == '\n';
    return count;
}

static void a_hook_gets_the_run_and_no_password(G_GNUC_UNUSED void **state)
{
    g_autofree char *odbc = scene.project->odbc;
    scene.project->odbc = g_strconcat(odbc, ";PWD=${WORD}", NULL);
    project_setenv(scene.project, "WORD", "open-sesame");
    project_setenv(scene.project, "WHOLE", "x://etl:open-sesame@dw");
    project_setenv(scene.project, "HARMLESS", "kept");
    scene_write(JOB_J
                ", on_change: [sh, -c, 'cat >>input; env >environment; echo \"$1\" >word', sh, '$(a b)']}");
    project_expect(scene.project, 0, "run");
    assert_int_equal(lines_in("input"), 0);
    scene_stage("b");
    project_expect(scene.project, 0, "run");
    g_autofree char *input = written_by_hook("input"), *environment = written_by_hook("environment"),
                    *word = written_by_hook("word");
    assert_non_null(strstr(input, "\"changed\":1"));
    assert_non_null(strstr(environment, "HARMLESS=kept"));
    assert_null(strstr(environment, "sesame"));
    assert_string_equal(word, "$(a b)\n");
}

static void a_hook_that_fails_changes_no_status(G_GNUC_UNUSED void **state)
{
    scene_write(JOB_J ", on_change: [no-such-program]}");
    scene_stage("b");
    g_autoptr(Outcome) run = project_run(scene.project, "run");
    outcome_expect(run, 0);
    assert_non_null(strstr(run->err, "on_change: no-such-program failed"));
}

static void a_slow_hook_holds_up_nothing(G_GNUC_UNUSED void **state)
{
    scene_add_other();
    scene_write(JOB_J ", " POLLING
                      ", on_change: [sh, -c, 'echo >>started; until [ -e go ]; do sleep 0.1; done']}\n"
                      "service: {workers: 1}");
    scene_serve();
    scene_stage("b");
    rig_wait_until(lines_in("started") == 1);
    scene_expect_other_goes_on();
    scene_stage("c");
    scene_await_history("a\nb\nc");
    g_autofree char *go = project_path(scene.project, "go");
    rig_write_file(go, "");
    rig_wait_until(lines_in("started") == 2);
    scene_stop();
}

static void retries_of_one_failure_call_once(G_GNUC_UNUSED void **state)
{
    Link *link = scene.database->link;
    link_exec(link, "CREATE TRIGGER jam BEFORE INSERT ON dim BEGIN SELECT RAISE(ABORT, 'jammed'); END");
    scene_stage("b");
    scene_write(JOB_J ", " POLLING ", on_failure: [sh, -c, 'cat >>failures']}");
    scene_serve();
    rig_wait_until(scene_runs_recorded("j") >= 3);
    link_exec(link, "DROP TRIGGER jam");
    scene_await_history("a\nb");
    scene_stop();
    g_autofree char *failures = written_by_hook("failures");
    assert_int_equal(lines_in("failures"), 1);
    assert_non_null(strstr(failures, "jammed"));
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_hook_gets_the_run_and_no_password), scene_test(a_hook_that_fails_changes_no_status),
        scene_test(a_slow_hook_holds_up_nothing), scene_test(retries_of_one_failure_call_once)};
    return scene_run_tests(tests, argv);
}
