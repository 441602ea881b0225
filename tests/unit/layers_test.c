/* Includes under daemon/ go one way. */
#include "unit.h"

/* Each folder, and what it may include besides its own headers. */
static const char *const layers[][2] = {
    {"base", ""},
    {"model", "base"},
    {"config", "base model"},
    {"db", "base model odbc"},
    {"sqlgen", "base model"},
    {"timeline", "base model"},
    {"plan", "base model sqlgen timeline"},
    {"session", "base model db sqlgen"},
    {"engine", "base model db sqlgen timeline plan session"},
    {"service", "base model config"},
    {"cli", "base model config db sqlgen timeline plan session engine service"},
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
    assert_false(may_include("service", "engine/engine.h"));
    assert_false(may_include("plan", "../db/db.h"));
    assert_false(may_include("cli", "sql.h"));
    assert_true(may_include("db", "sqlext.h"));
    assert_true(may_include("base", "sys/stat.h"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_include_goes_the_wrong_way),
        cmocka_unit_test(wrong_includes_would_be_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
