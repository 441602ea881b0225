#include "service/hooks.h"

#include "base/error.h"
#include "base/json.h"
#include "base/log.h"
#include "base/odbc_string.h"
#include "base/text.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <syslog.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60, MOST_QUEUED = 1000 };

/* It outlives a reload of the job file, so it owns all that it has. */
typedef struct {
    char *job, *folder, *input;
    const char *setting;
    gint64 run;
    GStrv words, environment;
} Hook;

static GHashTable *queues; /* of GThreadPool, by job */
static const char *users_locale;
static atomic_int is_stopping;

void hooks_note_environment(void)
{
    users_locale = g_intern_string(g_getenv("LC_ALL"));
}

static gboolean gives_away(const Connection *connection, const char *value)
{
    g_autofree char *hidden = odbc_string_hide_passwords(connection->odbc), *saved = NULL;
    g_autofree char *short_key = odbc_string_get(connection->odbc, "PWD"),
                    *long_key = odbc_string_get(connection->odbc, "PASSWORD");
    if (connection->password_file && g_file_get_contents(connection->password_file, &saved, NULL, NULL))
        saved[strcspn(saved, "\r\n")] = '\0';
    const char *passwords[] = {short_key, long_key, saved ? after_byte_order_mark(saved) : NULL};
    /* A short password is found in much by chance. */
    for (size_t i = 0; i < G_N_ELEMENTS(passwords); i++)
        if (passwords[i] && *passwords[i]
            && (strlen(passwords[i]) < 6 ? g_str_equal(value, passwords[i])
                                         : strstr(value, passwords[i]) != NULL))
            return TRUE;
    return strstr(connection->odbc, value) && !strstr(hidden, value);
}

static GStrv environment_for_hooks(const Config *config)
{
    static const char *const withheld[] = {
        "LC_ALL",        "PGPASSWORD",   "MYSQL_PWD",     "CREDENTIALS_DIRECTORY",
        "NOTIFY_SOCKET", "WATCHDOG_PID", "WATCHDOG_USEC", NULL};
    g_auto(GStrv) names = g_listenv();
    GStrv environment = g_new0(char *, 1);
    for (GStrv name = names; *name; name++) {
        gboolean is_secret = g_strv_contains(withheld, *name);
        for (guint i = 0; !is_secret && !g_str_equal(*name, "PATH") && i < config->connections->len; i++)
            is_secret = gives_away(config->connections->pdata[i], g_getenv(*name));
        environment = is_secret ? environment : g_environ_setenv(environment, *name, g_getenv(*name), TRUE);
    }
    return users_locale ? g_environ_setenv(environment, "LC_ALL", users_locale, TRUE) : environment;
}

/* A group of its own lets its children be stopped with it. */
static void set_up_child(G_GNUC_UNUSED gpointer unused)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    setpgid(0, 0);
}

static gboolean wait_for(GPid child, GError **error)
{
    gint64 deadline = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (g_get_monotonic_time() >= deadline) {
            kill(-child, SIGKILL);
            waitpid(child, &status, 0);
            return error_set(error, ERROR_FAILED, "it took over %d s, and was killed", PATIENCE_SECONDS);
        }
        g_usleep(10 * G_TIME_SPAN_MILLISECOND);
    }
    return g_spawn_check_wait_status(status, error);
}

/* Its input is a file, so that a program which reads nothing blocks nobody. Its output goes with scdd's
 * messages. */
static gboolean run_program(const Hook *hook, GError **error)
{
    int input = memfd_create("scdd-run", MFD_CLOEXEC);
    GPid child;
    gboolean started = (dprintf(input, "%s\n", hook->input) >= 0 && lseek(input, 0, SEEK_SET) == 0)
        || error_set(error, ERROR_FAILED, "its input could not be written");
    started = started
        && g_spawn_async_with_fds(hook->folder, hook->words, hook->environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, set_up_child, NULL, &child,
                                  input, STDERR_FILENO, -1, error);
    close(input);
    return started && wait_for(child, error);
}

static void run_hook(gpointer data, G_GNUC_UNUSED gpointer unused)
{
    g_autofree Hook *hook = data;
    g_autoptr(GError) error = NULL;
    if (is_stopping)
        log_write(LOG_WARNING, hook->job, hook->run, "%s was left out, because the service is stopping",
                  hook->setting);
    else if (!run_program(hook, &error))
        log_write(LOG_WARNING, hook->job, hook->run, "%s: %s failed: %s", hook->setting, hook->words[0],
                  error->message);
    g_free(hook->job);
    g_free(hook->folder);
    g_free(hook->input);
    g_strfreev(hook->words);
    g_strfreev(hook->environment);
}

static void finish_queue(gpointer queue)
{
    g_thread_pool_free(queue, FALSE, TRUE);
}

void hooks_start(const Config *config, const Job *job, const RunResult *result)
{
    gboolean has_failed = result->status == RUN_FAILED || result->status == RUN_REFUSED;
    GStrv words = has_failed ? job->on_failure : result->written ? job->on_change : NULL;
    const char *setting = has_failed ? "on_failure" : "on_change";
    if (!words)
        return;
    queues = queues ? queues : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finish_queue);
    if (!g_hash_table_contains(queues, job->name))
        g_hash_table_insert(queues, g_strdup(job->name), g_thread_pool_new(run_hook, NULL, 1, FALSE, NULL));
    GThreadPool *queue = g_hash_table_lookup(queues, job->name);
    if (g_thread_pool_unprocessed(queue) >= MOST_QUEUED) {
        log_write(LOG_WARNING, job->name, result->number,
                  "%s was left out, because %d others wait for their turn", setting, MOST_QUEUED);
        return;
    }
    json_auto_t *run = run_result_to_json(result);
    Hook hook = {g_strdup(job->name), g_strdup(config->folder),     json_text(run), setting, result->number,
                 g_strdupv(words),    environment_for_hooks(config)};
    g_thread_pool_push(queue, g_memdup2(&hook, sizeof hook), NULL);
}

void hooks_finish(gboolean all)
{
    is_stopping = !all;
    g_clear_pointer(&queues, g_hash_table_unref);
}
