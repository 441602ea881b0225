/* Under daemon/, includes go one way, each file has its own header, and no files call each other in a circle.
 */
#include "unit.h"

#include <glob.h>

/* Each folder, and what it may include besides its own headers. */
static const char *const layers[][2] = {
    {"base", ""},
    {"model", "base"},
    {"config", "base model"},
    {"db", "base model odbc"},
    {"sqlgen", "base model"},
    {"timeline", "base model"},
    {"session", "base model db sqlgen"},
    {"layout", "base model sqlgen"},
    {"store", "base model db sqlgen session layout"},
    {"source", "base model db sqlgen session layout store"},
    {"load", "base model db sqlgen timeline session layout store source"},
    {"survey", "base model db sqlgen session layout"},
    {"facts", "base model db sqlgen session layout store source load"},
    {"command", "base model db sqlgen timeline session layout store source load facts"},
    {"service", "base model config"},
    {"cli", "base model config db sqlgen session store load survey command service"},
};

static const char *uses_of(const char *folder)
{
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++)
        if (g_str_equal(layers[i][0], folder))
            return layers[i][1];
    return NULL;
}

static gboolean may_include(const char *folder, const char *header)
{
    g_autofree char *top = g_strndup(header, strcspn(header, "/"));
    gboolean is_odbc = g_regex_match_simple("^(sql|sqlext|sqltypes|sqlucode|odbcinst)\\.h$", header, 0, 0);
    if (strstr(header, ".."))
        return FALSE;
    if (!is_odbc && (!uses_of(top) || g_str_equal(top, folder)))
        return TRUE;
    g_auto(GStrv) allowed = g_strsplit(uses_of(folder), " ", -1);
    return g_strv_contains((const char *const *)allowed, is_odbc ? "odbc" : top);
}

/* Adds a line to `faults` for each wrong include, and returns how many includes there are. */
static int check_path(const char *folder, const char *path, GString *faults)
{
    int includes = 0;
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        includes += check_path(folder, inner, faults);
    }
    g_autofree char *text = NULL;
    if (entries || !g_file_get_contents(path, &text, NULL, NULL))
        return includes;
    g_autoptr(GRegex) include =
        g_regex_new("^\\s*#\\s*include\\s*[\"<]([^\">]+)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *header = g_match_info_fetch(match, 1);
        if (!may_include(folder, header))
            g_string_append_printf(faults, "%s may not include %s\n", path, header);
        includes++;
    }
    return includes;
}

static void no_include_goes_the_wrong_way(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) faults = g_string_new(NULL);
    g_autoptr(GDir) folders = g_dir_open(PROJECT_DIR "/daemon", 0, NULL);
    int includes = 0;
    for (const char *folder; (folder = g_dir_read_name(folders));) {
        g_autofree char *path = g_build_filename(PROJECT_DIR "/daemon", folder, NULL);
        if (uses_of(folder))
            includes += check_path(folder, path, faults);
        else
            g_string_append_printf(faults, "%s is not in the table of layers\n", path);
    }
    assert_string_equal(faults->str, "");
    assert_true(includes > 100);
}

static void wrong_includes_would_be_noticed(void **state G_GNUC_UNUSED)
{
    assert_false(may_include("base", "model/job.h"));
    assert_false(may_include("service", "command/run.h"));
    assert_false(may_include("layout", "../db/db.h"));
    assert_false(may_include("cli", "sql.h"));
    assert_true(may_include("db", "sqlext.h"));
    assert_true(may_include("base", "sys/stat.h"));
}

typedef struct File {
    char *path;
    GHashTable *defines, *uses; /* sets of names */
    enum { UNSEEN, ON_THE_WAY, DONE } state;
} File;

static GHashTable *names_matching(const char *text, const char *pattern)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
        g_hash_table_add(names, g_match_info_fetch(match, 1));
    return names;
}

static void file_free(File *file)
{
    g_free(file->path);
    g_hash_table_unref(file->defines);
    g_hash_table_unref(file->uses);
    g_free(file);
}

/* clang-format starts a definition in the first column, and indents every call. */
static void add_file(GPtrArray *files, const char *path, const char *text)
{
    File file = {g_strdup(path),
                 names_matching(text, "^(?!static|typedef|G_DEFINE)\\w[\\w *]*?(\\w+)\\([^;{]*\\)\n\\{"),
                 names_matching(text, "(?<![\\w>.])(\\w+)\\("), UNSEEN};
    g_autoptr(GHashTable) own = names_matching(text, "^static [\\w *]*?(\\w+)\\(");
    g_autoptr(GList) names = g_hash_table_get_keys(own);
    for (const GList *name = names; name; name = name->next)
        g_hash_table_remove(file.uses, name->data);
    g_ptr_array_add(files, g_memdup2(&file, sizeof file));
}

static GPtrArray *read_files(void)
{
    GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)file_free);
    glob_t found;
    assert_int_equal(glob(PROJECT_DIR "/daemon/*/*.c", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        g_autofree char *text = NULL;
        assert_true(g_file_get_contents(found.gl_pathv[i], &text, NULL, NULL));
        add_file(files, found.gl_pathv[i], text);
    }
    globfree(&found);
    return files;
}

static void each_function_is_declared_in_its_own_files_header(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) files = read_files();
    g_autoptr(GString) faults = g_string_new(NULL);
    guint functions = 0;
    for (guint i = 0; i < files->len; i++) {
        const File *file = files->pdata[i];
        g_autofree char *path = g_strdup_printf("%.*sh", (int)strlen(file->path) - 1, file->path),
                        *header = NULL;
        g_file_get_contents(path, &header, NULL, NULL);
        g_autoptr(GHashTable) declared = names_matching(header ? header : "", "(\\w+)\\(");
        g_autoptr(GList) names = g_hash_table_get_keys(file->defines);
        for (const GList *name = names; name; name = name->next, functions++)
            if (!g_hash_table_contains(declared, name->data) && !g_str_equal(name->data, "main"))
                g_string_append_printf(faults, "%s lacks %s\n", path, (char *)name->data);
    }
    assert_string_equal(faults->str, "");
    assert_true(functions > 400);
}

static gboolean is_among(gpointer name, gpointer value G_GNUC_UNUSED, gpointer names)
{
    return g_hash_table_contains(names, name);
}

/* Adds the files of one circle that is reached from this file. */
static gboolean leads_to_circle(const GPtrArray *files, File *file, GString *circle)
{
    if (file->state != UNSEEN)
        return file->state == ON_THE_WAY;
    file->state = ON_THE_WAY;
    for (guint i = 0; i < files->len; i++) {
        File *other = files->pdata[i];
        if (other != file && g_hash_table_find(other->defines, is_among, file->uses)
            && leads_to_circle(files, other, circle)) {
            g_string_append_printf(circle, "%s calls %s\n", file->path, other->path);
            return TRUE;
        }
    }
    file->state = DONE;
    return FALSE;
}

static void no_files_call_each_other_in_a_circle(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) files = read_files();
    g_autoptr(GString) circle = g_string_new(NULL);
    for (guint i = 0; i < files->len && !circle->len; i++)
        leads_to_circle(files, files->pdata[i], circle);
    assert_string_equal(circle->str, "");
}

static void a_circle_would_be_noticed(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)file_free);
    g_autoptr(GString) circle = g_string_new(NULL);
    add_file(files, "a.c", "int one(void)\n{\n    return two();\n}\n");
    add_file(files, "b.c", "int two(void)\n{\n    return one();\n}\n");
    assert_true(leads_to_circle(files, files->pdata[0], circle));
    assert_string_equal(circle->str, "b.c calls a.c\na.c calls b.c\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_include_goes_the_wrong_way),
        cmocka_unit_test(wrong_includes_would_be_noticed),
        cmocka_unit_test(each_function_is_declared_in_its_own_files_header),
        cmocka_unit_test(no_files_call_each_other_in_a_circle),
        cmocka_unit_test(a_circle_would_be_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
