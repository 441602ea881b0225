#include "service/scene.h"

Scene scene;

static gboolean has_other;

static void make_source(Database *database)
{
    database_reset(database);
    link_exec(database->link, "CREATE TABLE stg (id integer, name varchar(20))");
    link_exec(database->link, "INSERT INTO stg VALUES (1, 'a')");
}

int scene_open(G_GNUC_UNUSED void **state)
{
    if (!scene.database) {
        scene.database = database_start(scene.engine);
        scene.side = database_start("sqlite");
    }
    has_other = FALSE;
    make_source(scene.database);
    scene.project = project_new(scene.database->odbc);
    scene_write(JOB_J "}");
    project_expect(scene.project, 0, "run --as-of 2020-01-01");
    return 0;
}

int scene_close(G_GNUC_UNUSED void **state)
{
    database_thaw(scene.database);
    g_clear_pointer(&scene.holder, link_close);
    /* A test that passes stops its service itself. */
    if (scene.service) {
        kill(scene.service->pid, SIGKILL);
        g_autoptr(Outcome) outcome = process_finish(g_steal_pointer(&scene.service));
        g_printerr("The service's log:\n%s", outcome->err);
    }
    g_clear_pointer(&scene.rival, link_close);
    g_clear_pointer(&scene.project, project_free);
    return 0;
}

int scene_end(G_GNUC_UNUSED void **state)
{
    g_clear_pointer(&scene.database, database_free);
    g_clear_pointer(&scene.side, database_free);
    return 0;
}

void scene_write(const char *format, ...)
{
    RIG_FORMAT(jobs, format);
    project_write(scene.project, "  side: {odbc: '%s'}\njobs:\n%s  %s", scene.side->odbc,
                  has_other ? "  other: {connection: side, source: stg, target: dim, key: id, " POLLING "}\n"
                            : "",
                  jobs);
}

void scene_add_other(void)
{
    make_source(scene.side);
    has_other = TRUE;
}

void scene_expect_other_goes_on(void)
{
    static int id = 1;
    Link *link = scene.side->link;
    link_exec(link, "INSERT INTO stg VALUES (%d, 'new')", ++id);
    rig_wait_until(link_has_table(link, "dim")
                   && link_number(link, "SELECT count(*) FROM dim WHERE id = %d", id));
}

Process *scene_start_service(void)
{
    Process *service = project_start(scene.project, "serve");
    rig_wait_until(process_has_said(service, "ready: ") || process_has_ended(service));
    if (process_has_ended(service))
        rig_fail("the service did not start:\n%s", rig_read_file(service->err_path));
    return service;
}

void scene_serve(void)
{
    scene.service = scene_start_service();
}

void scene_expect_clean_end(Process *service)
{
    g_autoptr(Outcome) outcome = process_finish(service);
    outcome_expect(outcome, 0);
    if (strstr(outcome->err, "Sanitizer") || strstr(outcome->err, "runtime error"))
        rig_fail("%s", outcome->err);
}

void scene_stop(void)
{
    kill(scene.service->pid, SIGTERM);
    scene_expect_clean_end(g_steal_pointer(&scene.service));
}

guint scene_times_logged(const char *text)
{
    g_autofree char *log = rig_read_file(scene.service->err_path);
    guint times = 0;
    for (const char *at = log; (at = strstr(at, text)); at++)
        times++;
    return times;
}

void scene_await_log(const char *text)
{
    for (gint64 started = g_get_monotonic_time(); !scene_times_logged(text);)
        rig_pause(started, text);
}

static char *status_member(const char *job, const char *key)
{
    g_autoptr(Outcome) status = project_run(scene.project, "status --json %s", job);
    return g_strdup(json_string_value(json_object_get(json_array_get(status->lines, 0), key)));
}

gboolean scene_status_is(const char *job, const char *key, const char *value)
{
    g_autofree char *found = status_member(job, key);
    return g_strcmp0(found, value) == 0;
}

/* Each probe moves the next one on. The first move may be that of a probe under way. */
void scene_await_probes(const char *job, guint count)
{
    g_autoptr(GDateTime) before = NULL;
    for (gint64 started = g_get_monotonic_time(); count; rig_pause(started, "probes")) {
        g_autofree char *text = status_member(job, "next_run");
        g_autoptr(GDateTime) next = text ? g_date_time_new_from_iso8601(text, NULL) : NULL;
        if (!next || (before && g_date_time_difference(next, before) < 100 * G_TIME_SPAN_MILLISECOND))
            continue;
        count -= before != NULL;
        g_clear_pointer(&before, g_date_time_unref);
        before = g_steal_pointer(&next);
    }
}

GPid scene_running_worker(void)
{
    static const char wanted[] = "scdd\0worker\0--\0run\0j";
    g_autoptr(GArray) children = process_children(scene.service->pid);
    for (guint i = 0; i < children->len; i++) {
        g_autofree char *path = g_strdup_printf("/proc/%d/cmdline", g_array_index(children, GPid, i));
        g_autofree char *words = NULL;
        gsize length = 0;
        if (g_file_get_contents(path, &words, &length, NULL) && length == sizeof wanted
            && memcmp(words, wanted, length) == 0)
            return g_array_index(children, GPid, i);
    }
    return 0;
}

void scene_stage(const char *name)
{
    link_exec(scene.database->link, "UPDATE stg SET name = '%s' WHERE id = 1", name);
}

#define HISTORY "SELECT name FROM dim ORDER BY id, valid_from"

void scene_expect_history(const char *names)
{
    link_expect(scene.database->link, HISTORY, names);
}

void scene_await_history(const char *names)
{
    for (gint64 started = g_get_monotonic_time();; rig_pause(started, names)) {
        g_autofree char *history = link_text(scene.database->link, HISTORY);
        if (g_str_equal(history, names))
            return;
    }
}

gint64 scene_runs_recorded(const char *job)
{
    g_autoptr(Outcome) log = project_run(scene.project, "log --json --limit 1000 %s", job);
    outcome_expect(log, 0);
    return (gint64)json_array_size(log->lines);
}

#define PASS_GATE                                                                                            \
    "BEGIN UPDATE gate SET n = n + 1 WHERE id = 1; UPDATE gate SET n = n + 1 WHERE id = 2; "                 \
    "UPDATE gate SET n = n + 1 WHERE id = 3; "

static void build_gate(Link *link)
{
    link_exec(link, "CREATE TABLE gate (id integer PRIMARY KEY, n integer)");
    link_exec(link, "INSERT INTO gate VALUES (1, 0), (2, 0), (3, 0)");
    if (database_is_mysql_family(scene.database)) {
        link_exec(link, "CREATE TRIGGER gate AFTER INSERT ON dim FOR EACH ROW " PASS_GATE "END");
    } else if (database_is(scene.database, "postgres")) {
        link_exec(link,
                  "CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS '" PASS_GATE
                  "RETURN NULL; END'");
        link_exec(link, "CREATE TRIGGER gate AFTER INSERT ON dim FOR EACH ROW EXECUTE FUNCTION pass()");
    }
}

void scene_hold_runs(void)
{
    if (!link_has_table(scene.database->link, "gate"))
        build_gate(scene.database->link);
    scene.holder = database_connect(scene.database);
    link_begin(scene.holder);
    link_exec(scene.holder, "UPDATE gate SET n = n + 1 WHERE id = 2");
}

gint64 scene_lock_waits(void)
{
    Link *link = scene.database->link;
    if (database_is(scene.database, "postgres"))
        return link_number(link,
                           "SELECT count(*) FROM pg_locks WHERE NOT granted AND locktype <> 'advisory'");
    g_autoptr(GPtrArray) rows = link_rows(link, "SHOW GLOBAL STATUS LIKE 'Innodb_row_lock_current_waits'");
    return g_ascii_strtoll(((GStrv)rows->pdata[0])[1], NULL, 10);
}

void scene_await_held_run(void)
{
    rig_wait_until(database_is(scene.database, "sqlite") ? scene_running_worker() != 0
                                                         : scene_lock_waits() > 0);
}

void scene_release_runs(void)
{
    g_clear_pointer(&scene.holder, link_close);
}
