/* Measures the service: how soon a staged row is in the dimension, and what idle jobs and many runs cost.

   service_bench [--engine NAME]... [--rows N] [--runs N] */
#include "support/project.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define IDLE_JOBS 100
#define IDLE_ROWS 200000

static int rows = 100;
static int runs = 10000;

static Process *serve(Project *project)
{
    Process *service = project_start(project, "serve");
    rig_wait_until(process_has_said(service, "ready: "));
    return service;
}

static void stop(Process *service)
{
    kill(service->pid, SIGTERM);
    g_autoptr(Outcome) outcome = process_finish(service);
    outcome_expect(outcome, 0);
    if (strstr(outcome->err, "error: "))
        rig_fail("%s", strstr(outcome->err, "error: "));
}

static Project *new_project(Database *database)
{
    database_reset(database);
    link_exec(database->link, "CREATE TABLE stg (id integer, name varchar(20))");
    link_exec(database->link, "INSERT INTO stg VALUES (0, 'first')");
    return project_new(database->odbc);
}

static double seconds_until_loaded(Link *link, int id)
{
    link_exec(link, "INSERT INTO stg VALUES (%d, 'row')", id);
    gint64 staged = g_get_monotonic_time();
    while (!link_number(link, "SELECT count(*) FROM dim WHERE id = %d", id)) {
        if (g_get_monotonic_time() - staged > G_TIME_SPAN_MINUTE)
            rig_fail("row %d was not loaded", id);
        g_usleep(5 * G_TIME_SPAN_MILLISECOND);
    }
    return (double)(g_get_monotonic_time() - staged) / G_TIME_SPAN_SECOND;
}

static int by_size(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) - (*(const double *)one < *(const double *)other);
}

static void measure_latency(Database *database, const char *mode)
{
    g_autoptr(Project) project = new_project(database);
    project_write(
        project,
        "jobs:\n  j: {source: {table: stg, mode: %s}, target: dim, key: id, schedule: {poll: 200ms}}", mode);
    project_expect(project, 0, "run");
    Process *service = serve(project);
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    g_autofree double *seconds = g_new(double, rows);
    for (int i = 0; i < rows; i++) {
        /* Rows come at any point between two probes. */
        g_usleep(g_rand_int_range(chance, 0, 200 * G_TIME_SPAN_MILLISECOND));
        seconds[i] = seconds_until_loaded(database->link, i + 1);
    }
    stop(service);
    qsort(seconds, rows, sizeof *seconds, by_size);
    printf("%-8s %-8s poll 200ms, %d rows: median %.3f s, 95th percentile %.3f s, longest %.3f s\n",
           database->flavour->name, mode, rows, seconds[rows / 2], seconds[(rows * 95 - 1) / 100],
           seconds[rows - 1]);
}

/* Of the whole machine, so that the server's work counts too. */
static double busy_seconds(void)
{
    g_autofree char *text = rig_read_file("/proc/stat");
    char *next = text + strlen("cpu");
    double ticks = 0;
    for (int user_nice_system = 0; user_nice_system < 3; user_nice_system++)
        ticks += g_ascii_strtod(next, &next);
    return ticks / (double)sysconf(_SC_CLK_TCK);
}

static void measure_idle_poll(Database *database, const char *source, const char *interval, int seconds)
{
    g_autoptr(Project) project = new_project(database);
    link_exec(database->link, "CREATE INDEX stg_id ON stg (id)");
    for (int held = 1; held < IDLE_ROWS; held *= 2)
        link_exec(database->link, "INSERT INTO stg SELECT id + %1$d, name FROM stg WHERE id + %1$d < %2$d",
                  held, IDLE_ROWS);
    if (!database_is_mysql_family(database))
        link_exec(database->link, "ANALYZE stg");
    project_write(project, "jobs:\n  j: {source: %s, target: dim, key: id, schedule: {poll: %s}}", source,
                  interval);
    project_expect(project, 0, "run");
    Process *service = serve(project);
    g_usleep(5 * G_TIME_SPAN_SECOND);
    double before = busy_seconds();
    g_usleep(seconds * G_TIME_SPAN_SECOND);
    printf("%-8s idle poll %-3s over %d rows of %s: %.1f%% of a core\n", database->flavour->name, interval,
           IDLE_ROWS, source, (busy_seconds() - before) * 100 / seconds);
    stop(service);
}

static void print_use(const Process *service, const char *when)
{
    g_autofree char *status_path = g_strdup_printf("/proc/%d/status", service->pid);
    g_autofree char *files_path = g_strdup_printf("/proc/%d/fd", service->pid);
    g_autofree char *status = rig_read_file(status_path);
    gint64 resident = g_ascii_strtoll(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL, 10);
    /* A worker or a client that is just leaving still holds some, so the fewest count. */
    int fewest = G_MAXINT;
    for (int look = 0; look < 20; look++, g_usleep(10 * G_TIME_SPAN_MILLISECOND)) {
        g_autoptr(GDir) files = g_dir_open(files_path, 0, NULL);
        int count = 0;
        while (g_dir_read_name(files))
            count++;
        fewest = MIN(fewest, count);
    }
    printf("%-24s %6" G_GINT64_FORMAT " KiB resident, %d open files\n", when, resident, fewest);
}

static void measure_growth(Database *database)
{
    g_autoptr(Project) project = new_project(database);
    g_autoptr(GString) jobs = g_string_new(NULL);
    for (int i = 0; i < IDLE_JOBS; i++)
        g_string_append_printf(jobs, "  j%d: {source: stg, target: dim%d, key: id, schedule: {poll: 10s}}\n",
                               i, i);
    project_write(project, "service: {metrics_file: scdd.prom, workers: 2}\njobs:\n%s", jobs->str);
    project_expect(project, 0, "run");
    Process *service = serve(project);
    project_expect(project, 0, "trigger --wait");
    g_usleep(20 * G_TIME_SPAN_SECOND);
    print_use(service, G_STRINGIFY(IDLE_JOBS) " idle jobs");
    for (int done = IDLE_JOBS; done <= runs; done += IDLE_JOBS) {
        project_expect(project, 0, "trigger --wait");
        g_autofree char *when = g_strdup_printf("after %d runs", done);
        if (done % 1000 == 0 || done + IDLE_JOBS > runs)
            print_use(service, when);
    }
    stop(service);
}

int main(int argc, char **argv)
{
    g_auto(GStrv) engines = NULL;
    const GOptionEntry options[] = {
        {"engine", 0, 0, G_OPTION_ARG_STRING_ARRAY, &engines, "Instead of sqlite, mariadb and postgres",
         "NAME"},
        {"rows", 0, 0, G_OPTION_ARG_INT, &rows, "Rows to time on each engine, 100 by default", "N"},
        {"runs", 0, 0, G_OPTION_ARG_INT, &runs, "Runs to watch the service over, 10000 by default", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, options, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error)) {
        g_printerr("%s\n", error->message);
        return 2;
    }
    if (!engines)
        engines = g_strsplit("sqlite mariadb postgres", " ", -1);
    setlinebuf(stdout);

    for (GStrv engine = engines; *engine && rows > 0; engine++) {
        g_autoptr(Database) database = database_start_with(*engine, &(DatabaseOptions){.production = TRUE});
        measure_latency(database, "changes");
        measure_latency(database, "snapshot");
        measure_idle_poll(database, "{table: stg}", "1s", 10);
        measure_idle_poll(database, "{table: stg, watermark: id}", "1s", 10);
        measure_idle_poll(database, "{table: stg}", "20s", 20);
    }
    if (runs > 0) {
        g_autoptr(Database) database = database_start("sqlite");
        measure_growth(database);
    }
    return 0;
}
