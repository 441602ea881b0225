#include "support/process.h"

#include <fcntl.h>
#include <grp.h>
#include <poll.h>
#include <pwd.h>
#include <sys/pidfd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int process_deadline_seconds = RIG_DEADLINE_SECONDS;

typedef struct {
    const struct passwd *account;
    int death_signal;
} ChildSetup;

static void set_up_child(gpointer data)
{
    const ChildSetup *setup = data;
    const struct passwd *account = setup->account;
    if (account && (setgroups(0, NULL) != 0 || setgid(account->pw_gid) != 0 || setuid(account->pw_uid) != 0))
        _exit(126);
    /* A change of user clears this, so it comes last. */
    prctl(PR_SET_PDEATHSIG, setup->death_signal);
}

static const struct passwd *hand_folder_to(const char *user, const char *folder)
{
    if (!user || geteuid() != 0)
        return NULL;
    const struct passwd *account = getpwnam(user);
    if (!account || chown(folder, account->pw_uid, account->pw_gid) != 0)
        rig_fail("cannot give %s to the user %s", folder, user);
    return account;
}

static GStrv environment_with(const char *const *changes)
{
    GStrv env = g_get_environ();
    for (; changes && *changes; changes++) {
        g_auto(GStrv) parts = g_strsplit(*changes, "=", 2);
        env = parts[1] ? g_environ_setenv(env, parts[0], parts[1], TRUE) : g_environ_unsetenv(env, parts[0]);
    }
    return env;
}

Process *process_start(const char *const *argv, const ProcessOptions *options)
{
    static int count;
    count++;
    Process *process = g_new0(Process, 1);
    process->out_path = g_strdup_printf("%s/.%d.out", options->folder, count);
    process->err_path = g_strdup_printf("%s/.%d.err", options->folder, count);
    int out = open(process->out_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    int err = open(process->err_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    ChildSetup setup = {hand_folder_to(options->user, options->folder),
                        options->death_signal ? options->death_signal : SIGKILL};
    g_auto(GStrv) env = environment_with(options->env);
    g_autoptr(GError) error = NULL;
    process->started = g_get_monotonic_time();
    if (!g_spawn_async_with_fds(options->folder, (char **)argv, env,
                                G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH, set_up_child, &setup,
                                &process->pid, -1, out, err, &error))
        rig_fail("%s", error->message);
    close(out);
    close(err);
    return process;
}

static gboolean ends_within(const Process *process, int seconds)
{
    struct pollfd end = {.fd = pidfd_open(process->pid, 0), .events = POLLIN};
    if (end.fd < 0)
        rig_fail("cannot watch process %d: %s", process->pid, g_strerror(errno));
    int ready = (int)TEMP_FAILURE_RETRY(poll(&end, 1, seconds * 1000));
    close(end.fd);
    return ready > 0;
}

gboolean process_has_ended(const Process *process)
{
    return ends_within(process, 0);
}

gboolean process_has_said(const Process *process, const char *text)
{
    g_autofree char *said = rig_read_file(process->err_path);
    return strstr(said, text) != NULL;
}

static json_t *json_lines(const char *text)
{
    json_t *objects = json_array();
    while (*text) {
        const char *end = strchrnul(text, '\n');
        json_t *object = *text == '{' ? json_loadb(text, end - text, JSON_REJECT_DUPLICATES, NULL) : NULL;
        if (object)
            json_array_append_new(objects, object);
        text = *end ? end + 1 : end;
    }
    return objects;
}

static char *take_file(char *path)
{
    char *text = rig_read_file(path);
    unlink(path);
    g_free(path);
    return text;
}

Outcome *process_finish(Process *process)
{
    gboolean in_time = ends_within(process, process_deadline_seconds);
    if (!in_time)
        kill(process->pid, SIGKILL);
    int status = 0;
    struct rusage usage = {0};
    TEMP_FAILURE_RETRY(wait4(process->pid, &status, 0, &usage));

    Outcome *outcome = g_new0(Outcome, 1);
    outcome->seconds = (double)(g_get_monotonic_time() - process->started) / G_TIME_SPAN_SECOND;
    outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    outcome->peak_kib = usage.ru_maxrss;
    outcome->out = take_file(process->out_path);
    outcome->err = take_file(process->err_path);
    outcome->lines = json_lines(outcome->out);
    g_free(process);
    if (!in_time)
        rig_fail("a process did not end in %d seconds:\n%s", process_deadline_seconds, outcome->err);
    return outcome;
}

/* Not every kernel has /proc/PID/task/TID/children, so each process is asked for its parent. */
GArray *process_children(GPid pid)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(GPid));
    g_autofree char *parent_line = g_strdup_printf("\nPPid:\t%d\n", pid);
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; (name = g_dir_read_name(processes));) {
        GPid child = (GPid)g_ascii_strtoll(name, NULL, 10);
        g_autofree char *path = g_strdup_printf("/proc/%d/status", child);
        g_autofree char *status = NULL;
        if (child > 0 && g_file_get_contents(path, &status, NULL, NULL) && strstr(status, parent_line))
            g_array_append_val(children, child);
    }
    return children;
}

static const json_t *member(const Outcome *outcome, size_t line, const char *key, json_type type)
{
    const json_t *value = json_object_get(json_array_get(outcome->lines, line), key);
    if (!value || json_typeof(value) != type)
        rig_fail("JSON line %zu has no fitting \"%s\":\n%s%s", line + 1, key, outcome->out, outcome->err);
    return value;
}

gint64 outcome_number(const Outcome *outcome, size_t line, const char *key)
{
    return json_integer_value(member(outcome, line, key, JSON_INTEGER));
}

const char *outcome_text(const Outcome *outcome, size_t line, const char *key)
{
    return json_string_value(member(outcome, line, key, JSON_STRING));
}

void outcome_expect(const Outcome *outcome, int status)
{
    if (outcome->status != status)
        rig_fail("exit status %d, not %d:\n%s%s", outcome->status, status, outcome->out, outcome->err);
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    json_decref(outcome->lines);
    g_free(outcome);
}
