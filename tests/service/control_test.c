/* The control socket, and the commands that use it. */
#include "service/scene.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static void expect_says(int status, const char *words, const char *text)
{
    g_autoptr(Outcome) outcome = project_run(scene.project, "%s", words);
    outcome_expect(outcome, status);
    if (!strstr(outcome->out, text) && !strstr(outcome->err, text))
        rig_fail("scdd %s does not say \"%s\":\n%s%s", words, text, outcome->out, outcome->err);
}

static int connect_and_send(const char *text)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_snprintf(address.sun_path, sizeof address.sun_path, "%s/scdd.sock", scene.project->folder);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(fd, (struct sockaddr *)&address, sizeof address), 0);
    send(fd, text, strlen(text), MSG_NOSIGNAL);
    return fd;
}

static void expect_answer(const char *request, const char *text)
{
    int fd = connect_and_send(request);
    shutdown(fd, SHUT_WR);
    char answer[4096] = {0};
    recv(fd, answer, sizeof answer - 1, MSG_WAITALL);
    close(fd);
    if (!strstr(answer, text))
        rig_fail("the answer lacks \"%s\": %s", text, answer);
}

static void without_a_service_the_commands_say_so(G_GNUC_UNUSED void **state)
{
    expect_says(1, "status", "hint: start it");
    expect_says(1, "trigger j", "no service is listening");
    expect_says(2, "trigger --force", "named jobs");
    expect_says(2, "serve j", "takes no names");
    expect_says(2, "worker", "only `scdd serve`");
}

static void trigger_reports_and_exits_as_run_does(G_GNUC_UNUSED void **state)
{
    scene_write("j: {connection: dw, source: {table: stg, max_changes: 0}, target: dim, key: id}\n"
                "  gone: {connection: dw, source: nowhere, target: dim2, key: id}\n"
                "  after: {connection: dw, source: stg, target: dim3, key: id, depends_on: gone}");
    scene_stage("b");
    scene_serve();
    g_autoptr(Outcome) run = project_run(scene.project, "run --json");
    g_autoptr(Outcome) triggered = project_run(scene.project, "trigger --wait --json");
    outcome_expect(triggered, run->status);
    assert_int_equal(json_array_size(triggered->lines), 3);
    for (size_t i = 0; i < json_array_size(run->lines); i++) {
        assert_string_equal(outcome_text(triggered, i, "job"), outcome_text(run, i, "job"));
        assert_string_equal(outcome_text(triggered, i, "status"), outcome_text(run, i, "status"));
    }
    assert_false(link_has_table(scene.database->link, "dim3"));

    expect_says(3, "trigger --wait j", "max_changes");
    expect_says(0, "trigger --wait --force J", "1 changed");
    scene_expect_history("a\nb");
    expect_says(2, "trigger gnoe", "gone");
    expect_says(0, "trigger j", "j: queued");
    scene_stop();
}

static void status_shows_state_last_result_and_next_run(G_GNUC_UNUSED void **state)
{
    scene_write(JOB_J ", schedule: {cron: '0 0 29 2 *'}}");
    scene_serve();
    project_expect(scene.project, 0, "trigger --wait");
    g_autoptr(Outcome) status = project_run(scene.project, "status --json");
    outcome_expect(status, 0);
    assert_string_equal(outcome_text(status, 0, "state"), "idle");
    assert_string_equal(outcome_text(status, 0, "status"), "ok");
    assert_non_null(strstr(outcome_text(status, 0, "next_run"), "-02-29T00:00:00.000000Z"));
    rig_write_file(scene.project->file, "wrong: [");
    expect_says(2, "status", "--socket");
    expect_says(0, "status --socket scdd.sock", "1 read, 1 unchanged");
    scene_stop();
}

static void a_pause_holds_across_restarts_but_not_against_trigger(G_GNUC_UNUSED void **state)
{
    scene_add_other();
    scene_write(JOB_J ", schedule: {every: 200ms}}");
    expect_says(0, "pause j", "j: paused");
    scene_stage("b");
    scene_serve();
    scene_await_log("job j: paused");
    kill(scene.service->pid, SIGUSR1);
    scene_expect_other_goes_on();
    scene_await_probes("other", 3);
    assert_int_equal(scene_runs_recorded("j"), 1);
    expect_says(0, "status --json j", "\"paused\":true");

    project_expect(scene.project, 0, "trigger --wait j");
    scene_expect_history("a\nb");
    scene_stage("c");
    project_expect(scene.project, 0, "resume j");
    expect_says(0, "status --json j", "\"paused\":false");
    scene_await_history("a\nb\nc");
    scene_stop();
}

static void a_follower_runs_when_its_leader_has_written(G_GNUC_UNUSED void **state)
{
    scene_write(JOB_J "}\n  after: {connection: dw, target: dim2, key: id, depends_on: j,"
                      " source: {query: 'SELECT id, name FROM dim WHERE valid_to IS NULL'}}");
    project_expect(scene.project, 0, "run after");
    scene_serve();
    project_expect(scene.project, 0, "trigger --wait j");
    assert_true(scene_status_is("after", "state", "idle") && scene_runs_recorded("after") == 1);
    scene_stage("b");
    project_expect(scene.project, 0, "trigger --wait j");
    rig_wait_until(scene_status_is("after", "status", "ok"));
    link_expect(scene.database->link, "SELECT name FROM dim2 ORDER BY valid_from", "a\nb");
    scene_stop();
}

static void each_of_several_snapshots_counts_as_a_run(G_GNUC_UNUSED void **state)
{
    Link *link = scene.database->link;
    link_exec(link, "CREATE TABLE archive (id integer, name varchar(20), taken date)");
    link_exec(link, "INSERT INTO archive VALUES (1, 'b', '2021-01-01'), (1, 'b', '2022-01-01')");
    scene_write(
        "j: {connection: dw, target: dim, key: id, source: {table: archive, mode: snapshot, "
        "snapshot_at: taken}}\n  after: {connection: dw, source: stg, target: dim2, key: id, depends_on: j}");
    project_expect(scene.project, 0, "run after");
    scene_serve();
    g_autoptr(Outcome) triggered = project_run(scene.project, "trigger --wait --json j");
    assert_int_equal(outcome_number(triggered, 0, "changed"), 1);
    assert_int_equal(outcome_number(triggered, 1, "written"), 0);
    assert_int_equal(scene_times_logged("job j: run "), 2);
    rig_wait_until(scene_status_is("after", "status", "ok"));
    scene_stop();
}

static void the_socket_is_private_and_has_one_owner(G_GNUC_UNUSED void **state)
{
    g_autofree char *path = project_path(scene.project, "scdd.sock");
    rig_write_file(path, "precious");
    expect_says(1, "serve", "not a socket");
    assert_int_equal(unlink(path), 0);

    mode_t mask = umask(0);
    scene_serve();
    umask(mask);
    struct stat file;
    assert_int_equal(stat(path, &file), 0);
    assert_int_equal(file.st_mode & 0777, 0660);
    expect_says(1, "serve", "already running");
    project_expect(scene.project, 0, "status");
    scene_stop();
    assert_false(g_file_test(path, G_FILE_TEST_EXISTS));

    scene_write(JOB_J "}\nservice: {socket: '%0120d'}", 0);
    expect_says(2, "serve", "socket");
}

static void silent_and_confused_clients_hold_up_nothing(G_GNUC_UNUSED void **state)
{
    scene_serve();
    int silent[300];
    for (size_t i = 0; i < G_N_ELEMENTS(silent); i++)
        silent[i] = connect_and_send(i % 2 ? "" : "{\"command\":");
    g_autofree char *endless = g_strnfill(1 << 20, ' ');
    expect_answer(endless, "longer than");
    expect_answer("hello\n", "cannot be read");
    expect_answer("{\"command\":\"status\"}", "\"done\"");

    scene_stage("b");
    close(connect_and_send("{\"command\":\"trigger\",\"wait\":true}\n"));
    scene_await_history("a\nb");
    project_expect(scene.project, 0, "trigger --wait");
    scene_stop();
    for (size_t i = 0; i < G_N_ELEMENTS(silent); i++)
        close(silent[i]);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        scene_test(without_a_service_the_commands_say_so),
        scene_test(trigger_reports_and_exits_as_run_does),
        scene_test(status_shows_state_last_result_and_next_run),
        scene_test(a_pause_holds_across_restarts_but_not_against_trigger),
        scene_test(a_follower_runs_when_its_leader_has_written),
        scene_test(each_of_several_snapshots_counts_as_a_run),
        scene_test(the_socket_is_private_and_has_one_owner),
        scene_test(silent_and_confused_clients_hold_up_nothing),
    };
    return scene_run_tests(tests, argv);
}
