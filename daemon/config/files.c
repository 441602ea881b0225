#include "config/files.h"

#include "base/error.h"
#include "config/bounds.h"
#include "config/document.h"
#include "config/text_types.h"

#include <errno.h>
#include <glob.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define WILDCARDS "*?["

typedef struct {
    Reader *reader;
    GArray *parts;
    GHashTable *seen; /* device and inode */
    guint named;      /* patterns and their matches, whether new or not */
} Files;

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(glob_t, globfree)

/* Before all else, because a later format's keys would be taken for typing errors. */
static gboolean check_version(const Node *top, GError **error)
{
    const Node *version = node_get(top, "version");
    if (!version || g_str_equal(version->text, "1"))
        return TRUE;
    place_error(version->place, error, "version must be 1, not %s", node_shown(version).text);
    return error_hint(error, "it is the version of the file's format; a later one needs a later scdd");
}

static gboolean add_file(Files *files, const char *path, GError **error)
{
    const Node *top = document_read(files->reader->tree, path, error);
    FileParts parts = {0};
    if (!top || !check_version(top, error)
        || (top->kind != NODE_NULL && !section_read(files->reader, &file_section, top, &parts, error)))
        return FALSE;
    gboolean is_main = files->parts->len == 0;
    if (is_main && !parts.jobs && !parts.include) {
        place_error(top->place, error, "the job file %s",
                    top->kind == NODE_NULL ? "is empty" : "has no jobs");
        return error_hint(
            error, "`scdd init` writes one for tables that exist; `jobs: {}` says that there are none yet");
    }
    if (!is_main && parts.vars)
        return place_error(parts.vars->place, error,
                           "vars belongs in the main job file, not in an included one");
    if (!is_main && parts.service)
        return place_error(parts.service->place, error,
                           "service belongs in the main job file, not in an included one");
    g_array_append_val(files->parts, parts);
    return TRUE;
}

static gboolean is_new(Files *files, const struct stat *status)
{
    return g_hash_table_add(files->seen,
                            g_strdup_printf("%ju:%ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino));
}

static gboolean count_named(Files *files, const Node *pattern, gsize more, GError **error)
{
    if (more <= MAX_FILES - files->named) {
        files->named += more;
        return TRUE;
    }
    return place_error(pattern->place, error, "include names too many files: the limit is %d", MAX_FILES);
}

static gboolean include_file(Files *files, const Node *pattern, const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return place_error(pattern->place, error, "cannot include %s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode)) {
        place_error(pattern->place, error, "cannot include %s: it is not a regular file", path);
        return error_hint(error, "for a folder's files, write a pattern such as jobs.d/*.yaml");
    }
    return !is_new(files, &status) || add_file(files, path, error);
}

/* The folder's own name is no pattern. */
static char *absolute_pattern(const Node *pattern)
{
    g_autoptr(GString) file = g_string_new(NULL);
    for (const char *at = pattern->place.path; *at; at++)
        g_string_append_printf(file, "%s%c", strchr(WILDCARDS "\\", *at) ? "\\" : "", *at);
    return path_beside(file->str, pattern->text);
}

/* A folder that does not exist has no files, but one that cannot be read may hide jobs. */
static int stops_search(const char *path G_GNUC_UNUSED, int failure)
{
    return failure != ENOENT && failure != ENOTDIR;
}

static int compare_paths(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

static gboolean include_pattern(Files *files, const Node *pattern, GError **error)
{
    if (pattern->kind != NODE_TEXT || !*pattern->text)
        return place_error(pattern->place, error, "include takes paths and patterns, not %s",
                           node_shown(pattern).text);
    if (strlen(pattern->text) > PATH_MAX / 4)
        return place_error(pattern->place, error, "the path under include is too long");
    if (!strpbrk(pattern->text, WILDCARDS)) {
        g_autofree char *path = path_beside(pattern->place.path, pattern->text);
        return count_named(files, pattern, 1, error) && include_file(files, pattern, path, error);
    }
    g_autofree char *absolute = absolute_pattern(pattern);
    g_auto(glob_t) found = {0};
    int outcome = glob(absolute, GLOB_NOSORT, stops_search, &found);
    if (outcome && outcome != GLOB_NOMATCH)
        return place_error(pattern->place, error, "cannot search for %s: %s", absolute, g_strerror(errno));
    if (!count_named(files, pattern, MAX(found.gl_pathc, 1), error))
        return FALSE;
    /* By bytes, so that the order of the jobs does not depend on the locale. */
    if (found.gl_pathc)
        qsort(found.gl_pathv, found.gl_pathc, sizeof(char *), compare_paths);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!include_file(files, pattern, found.gl_pathv[i], error))
            return FALSE;
    return TRUE;
}

GArray *files_read(Reader *reader, const char *path, GError **error)
{
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(FileParts));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Files files = {.reader = reader, .parts = parts, .seen = seen};
    struct stat status;
    if (stat(path, &status) == 0)
        is_new(&files, &status);
    if (!add_file(&files, path, error))
        return NULL;
    for (guint file = 0; file < parts->len; file++) {
        const Node *include = g_array_index(parts, FileParts, file).include;
        for (guint i = 0; i < node_item_count(include); i++)
            if (!include_pattern(&files, node_item(include, i), error))
                return NULL;
    }
    return g_steal_pointer(&parts);
}
