#include "support/rig.h"

#include <glib/gstdio.h>
#include <glob.h>
#include <stdio.h>
#include <unistd.h>

/* The sweeper outlives a crash or a SIGKILL of the test, which an exit handler would not. Each line that it
   reads lists the stopped processes; the end of its input is the end of the test. */
static const char sweeper_script[] = "while read -r line; do stopped=$line; done;"
                                     "[ -z \"$stopped\" ] || kill -CONT $stopped;"
                                     "rm -rf \"$0\"; sleep 2; rm -rf \"$0\"";

static char *root;
static int sweeper_input;
static char place[1000];

void rig_fail(const char *format, ...)
{
    RIG_FORMAT(message, format);
    fflush(stdout);
    fprintf(stderr, "%s%s%s\n", place, *place ? ": " : "", message);
    *place = '\0';
    g_clear_pointer(&message, g_free);
    fail();
    abort();
}

void rig_set_place(const char *format, ...)
{
    RIG_FORMAT(text, format);
    g_strlcpy(place, text, sizeof place);
}

void rig_quit(const char *format, ...)
{
    RIG_FORMAT(message, format);
    fflush(stdout);
    fprintf(stderr, "%s\n", message);
    _exit(2);
}

int rig_run_tests(const struct CMUnitTest *tests, size_t count)
{
    if (_cmocka_run_group_tests("tests", tests, count, NULL, NULL) == 0)
        return 0;
    fflush(stdout);
    _exit(1);
}

gboolean rig_tests_all(void)
{
    return g_getenv("SCDD_TEST_ALL") != NULL;
}

GStrv rig_glob(const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        rig_fail("there is no %s; `./run test` installs what the tests need", pattern);
    GStrv paths = g_strdupv(found.gl_pathv);
    globfree(&found);
    return paths;
}

static void leave_terminal(G_GNUC_UNUSED gpointer unused)
{
    setsid();
}

static void make_root(void)
{
    g_autoptr(GError) error = NULL;
    root = g_dir_make_tmp("scdd-test-XXXXXX", &error);
    const char *argv[] = {"/bin/sh", "-c", sweeper_script, root, NULL};
    if (!root
        || !g_spawn_async_with_pipes("/", (char **)argv, NULL,
                                     G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL
                                         | G_SPAWN_CLOEXEC_PIPES,
                                     leave_terminal, NULL, NULL, &sweeper_input, NULL, NULL, &error))
        rig_fail("cannot make a scratch folder: %s", error->message);
    /* A server that refuses to be root must reach its own folder. */
    g_chmod(root, 0711);
}

char *rig_folder(const char *prefix)
{
    static int count;
    if (!root)
        make_root();
    char *path = g_strdup_printf("%s/%s%d", root, prefix, ++count);
    if (g_mkdir(path, 0700) != 0)
        rig_fail("cannot make %s: %s", path, g_strerror(errno));
    return path;
}

char *rig_read_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        rig_fail("%s", error->message);
    return text;
}

void rig_write_file(const char *path, const char *text)
{
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, &error))
        rig_fail("%s", error->message);
}

char *rig_replace(const char *text, const char *old, const char *replacement)
{
    GString *result = g_string_new(text);
    g_string_replace(result, old, replacement, 0);
    return g_string_free(result, FALSE);
}

void rig_pause(gint64 started, const char *awaited)
{
    if (g_get_monotonic_time() - started > RIG_DEADLINE_SECONDS * G_TIME_SPAN_SECOND)
        rig_fail("waited %d seconds in vain for: %s", RIG_DEADLINE_SECONDS, awaited);
    g_usleep(20 * G_TIME_SPAN_MILLISECOND);
}

void rig_note_stopped(GPid pid, gboolean stopped)
{
    static GSList *pids;
    pids = stopped ? g_slist_prepend(pids, GINT_TO_POINTER(pid)) : g_slist_remove(pids, GINT_TO_POINTER(pid));
    for (const GSList *item = pids; item; item = item->next)
        dprintf(sweeper_input, "%d ", GPOINTER_TO_INT(item->data));
    dprintf(sweeper_input, "\n");
}
