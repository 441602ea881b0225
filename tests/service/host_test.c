/* The service and its host: systemd, the journal, the metrics file, the disk and the drivers. */
#include "service/scene.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

/* Whether this process and its children have mounts of their own, which the host does not see. */
static gboolean has_own_mounts;

static gboolean write_setting(const char *path, const char *format, unsigned id)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    gboolean written = fd >= 0 && dprintf(fd, format, id) > 0;
    close(fd);
    return written;
}

static gboolean take_own_mounts(void)
{
    unsigned user = geteuid(), group = getegid();
    gboolean taken = unshare(CLONE_NEWNS) == 0
        || (unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && write_setting("/proc/self/uid_map", "0 %u 1", user)
            && write_setting("/proc/self/setgroups", "deny", 0)
            && write_setting("/proc/self/gid_map", "0 %u 1", group));
    return taken && mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0;
}

static void mount_small_disk(const char *folder)
{
    if (!has_own_mounts) {
        print_error("NOT TESTED: this system lets a test have no mounts of its own\n");
        skip();
    }
    assert_int_equal(mount("tmpfs", folder, "tmpfs", 0, "size=64k"), 0);
}

static int listen_for_datagrams(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path, path, sizeof address.sun_path);
    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    return fd;
}

/* Skips the datagrams before the one that holds the text. */
static const char *await_datagram(int fd, const char *text)
{
    static char datagram[4096];
    for (gint64 started = g_get_monotonic_time();; rig_pause(started, text))
        for (ssize_t length; (length = recv(fd, datagram, sizeof datagram - 1, 0)) > 0;) {
            datagram[length] = '\0';
            if (strstr(datagram, text))
                return datagram;
        }
}

static void systemd_hears_of_every_stage(G_GNUC_UNUSED void **state)
{
    g_autofree char *path = project_path(scene.project, "notify");
    int manager = listen_for_datagrams(path);
    project_setenv(scene.project, "NOTIFY_SOCKET", path);
    project_setenv(scene.project, "WATCHDOG_USEC", "1000000");
    scene.service = project_start(scene.project, "serve");
    await_datagram(manager, "READY=1");
    kill(scene.service->pid, SIGUSR1);
    await_datagram(manager, "STATUS=1 job: 1 running");
    await_datagram(manager, "STATUS=1 job: 0 running, 0 failing");
    await_datagram(manager, "WATCHDOG=1");
    kill(scene.service->pid, SIGHUP);
    await_datagram(manager, "RELOADING=1");
    await_datagram(manager, "READY=1");
    kill(scene.service->pid, SIGTERM);
    await_datagram(manager, "STOPPING=1");
    close(manager);
    scene_stop();
}

/* The journal is the test's own socket, on a /run that only the test sees. */
static void journal_entries_carry_job_and_run(G_GNUC_UNUSED void **state)
{
    mount_small_disk("/run");
    assert_int_equal(g_mkdir_with_parents("/run/systemd/journal", 0700), 0);
    int journal = listen_for_datagrams("/run/systemd/journal/socket");
    scene_write(JOB_J ", " POLLING "}");
    const char *script = "JOURNAL_STREAM=$(stat -L -c %d:%i /proc/self/fd/2) exec \"$0\" serve";
    scene.service =
        project_spawn(scene.project, (const char *[]){"sh", "-c", script, project_program(), NULL});
    const char *entry = await_datagram(journal, "MESSAGE=job j: run 2: ok");
    assert_non_null(strstr(entry, "\nSCDD_JOB=j\n"));
    assert_non_null(strstr(entry, "\nSCDD_RUN=2\n"));
    assert_non_null(strstr(entry, "\nPRIORITY=6\n"));
    assert_int_equal(scene_times_logged("job j"), 0);
    close(journal);
    scene_stop();
    umount2("/run", MNT_DETACH);
}

static void expect_metric(const char *name, const char *line)
{
    g_autofree char *path = project_path(scene.project, name);
    g_autofree char *metrics = rig_read_file(path);
    if (!strstr(metrics, line))
        rig_fail("the metrics lack %s:\n%s", line, metrics);
}

static void metrics_count_runs_and_pass_promtool(G_GNUC_UNUSED void **state)
{
    scene_write(JOB_J
                "}\n  'caf\xc3\xa9 \"a\\b\"': {connection: dw, source: nowhere, target: dim2, key: id}\n"
                "service: {metrics_file: scdd.prom}");
    scene_stage("b");
    scene_serve();
    project_expect(scene.project, 2, "trigger --wait");
    expect_metric("scdd.prom", "scdd_runs_total{job=\"j\",status=\"ok\"} 1\n");
    expect_metric("scdd.prom", "scdd_rows_total{job=\"j\",type=\"changed\"} 1\n");
    expect_metric("scdd.prom", "scdd_job_failing{job=\"caf\xc3\xa9 \\\"a\\\\b\\\"\"} 1\n");
    project_expect(scene.project, 0, "pause j");
    expect_metric("scdd.prom", "scdd_job_paused{job=\"j\"} 1\n");
    scene_expect_clean_end(project_spawn(
        scene.project, (const char *[]){"sh", "-c", "promtool check metrics <scdd.prom", NULL}));
    scene_stop();
}

static void a_single_run_writes_metrics_too(G_GNUC_UNUSED void **state)
{
    scene_write(JOB_J "}");
    scene_stage("b");
    project_expect(scene.project, 0, "run --metrics-file once.prom");
    expect_metric("once.prom", "scdd_rows_total{job=\"j\",type=\"changed\"} 1\n");
}

static void a_full_disk_under_the_metrics_file_stops_no_job(G_GNUC_UNUSED void **state)
{
    g_autofree char *disk = project_path(scene.project, "disk");
    g_autofree char *ballast = g_build_filename(disk, "ballast", NULL);
    assert_int_equal(mkdir(disk, 0700), 0);
    mount_small_disk(disk);
    scene_write(JOB_J "}\nservice: {metrics_file: disk/scdd.prom}");
    scene_serve();
    project_expect(scene.project, 0, "trigger --wait");
    int fd = open(ballast, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    while (dprintf(fd, "%4096d", 0) > 0)
        continue;
    close(fd);

    scene_stage("b");
    for (int i = 0; i < 3; i++)
        project_expect(scene.project, 0, "trigger --wait");
    scene_expect_history("a\nb");
    assert_int_equal(scene_times_logged("No space left on device"), 1);
    expect_metric("disk/scdd.prom", "status=\"ok\"} 1\n");

    unlink(ballast);
    scene_await_log("recovered: the metrics file");
    expect_metric("disk/scdd.prom", "status=\"ok\"} 4\n");
    scene_stop();
    umount2(disk, MNT_DETACH);
}

static void name_driver(const char *library)
{
    g_autofree char *path = project_path(scene.project, "odbcinst.ini");
    g_autofree char *text =
        g_strdup_printf("[SQLite3]\nDriver=libsqlite3odbc.so\n[Fickle]\nDriver=%s\n", library);
    rig_write_file(path, text);
}

static void a_driver_that_crashes_fails_only_its_job(G_GNUC_UNUSED void **state)
{
    name_driver(CRASHING_DRIVER);
    project_setenv(scene.project, "ODBCSYSINI", scene.project->folder);
    g_free(scene.project->odbc);
    scene.project->odbc = rig_replace(scene.database->odbc, "{SQLite3}", "{Fickle}");
    scene_add_other();
    scene_write(JOB_J ", " POLLING "}");
    scene_stage("b");
    scene_serve();
    scene_await_log("died of signal 11");
    project_expect(scene.project, 1, "trigger --wait j");
    scene_expect_other_goes_on();
    assert_int_equal(scene_times_logged("error: "), 1);
    scene_expect_history("a");

    name_driver("libsqlite3odbc.so");
    scene_await_history("a\nb");
    scene_await_log("recovered: ");
    g_autofree char *maps_path = g_strdup_printf("/proc/%d/maps", scene.service->pid);
    g_autofree char *maps = rig_read_file(maps_path);
    assert_null(strstr(maps, "sqlite"));
    scene_stop();
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    has_own_mounts = take_own_mounts();
    const struct CMUnitTest tests[] = {
        scene_test(systemd_hears_of_every_stage),
        scene_test(metrics_count_runs_and_pass_promtool),
        scene_test(a_single_run_writes_metrics_too),
        scene_test(a_full_disk_under_the_metrics_file_stops_no_job),
        scene_test(a_driver_that_crashes_fails_only_its_job),
        scene_test(journal_entries_carry_job_and_run),
    };
    return scene_run_tests(tests, argv);
}
