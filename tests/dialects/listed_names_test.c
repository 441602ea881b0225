/* sql/ansi lists every statement, piece and fact: the code and the other dialects use no other name. */
#include "sqlgen/dialect.h"
#include "sqlgen/embedded.h"
#include "unit/unit.h"

#include <glob.h>

/* How the code asks for each sort of name. */
static const char *const calls[] = {
    [NAME_OF_STATEMENT] = "sql_statement|sql_plain|sql_has|dialect_statement|about_table",
    [NAME_OF_PIECE] = "sql_piece|sql_word|sql_for_kind|for_kind|dialect_piece",
    [NAME_OF_FACT] = "dialect_fact|dialect_can|dialect_matches|session_can|session_failed_with",
};

static int check_calls(const Dialect *ansi, NameOf what, const char *path, GString *faults)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autofree char *pattern = g_strdup_printf("\\b(?:%s)\\(\\s*[^,\"]+,\\s*\"(\\w+)\"", calls[what]);
    g_autoptr(GRegex) call = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int found = 0;
    for (g_regex_match(call, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!dialect_lists(ansi, what, name) && !g_str_equal(name, "trial"))
            g_string_append_printf(faults, "%s asks for %s\n", path, name);
        found++;
    }
    return found;
}

static void the_code_asks_only_for_listed_names(void **state G_GNUC_UNUSED)
{
    g_autoptr(Dialect) ansi = dialect_load("ansi", NULL, NULL);
    g_autoptr(GString) faults = g_string_new(NULL);
    glob_t files;
    assert_int_equal(glob(PROJECT_DIR "/daemon/*/*.c", 0, NULL, &files), 0);
    for (NameOf what = NAME_OF_STATEMENT; what <= NAME_OF_FACT; what++) {
        int found = 0;
        for (size_t i = 0; i < files.gl_pathc; i++)
            found += check_calls(ansi, what, files.gl_pathv[i], faults);
        assert_true(found > 20);
    }
    globfree(&files);
    assert_string_equal(faults->str, "");
}

static gboolean is_placeholder(const char *name)
{
    g_autofree char *braced = g_strdup_printf("{%s}", name);
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (strstr(file->text, braced))
            return TRUE;
    return FALSE;
}

static void check_settings(const Dialect *ansi, const EmbeddedFile *file, NameOf what, GString *faults)
{
    g_autoptr(GKeyFile) settings = g_key_file_new();
    assert_true(g_key_file_load_from_data(settings, file->text, -1, G_KEY_FILE_NONE, NULL));
    g_auto(GStrv) keys = g_key_file_get_keys(settings, what == NAME_OF_FACT ? "facts" : "pieces", NULL, NULL);
    for (GStrv key = keys; key && *key; key++)
        if (!dialect_lists(ansi, what, *key) && !(what == NAME_OF_PIECE && is_placeholder(*key)))
            g_string_append_printf(faults, "%s has %s\n", file->path, *key);
}

static void the_dialects_have_only_listed_names(void **state G_GNUC_UNUSED)
{
    g_autoptr(Dialect) ansi = dialect_load("ansi", NULL, NULL);
    g_autoptr(GString) faults = g_string_new(NULL);
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        g_autofree char *name = g_path_get_basename(file->path);
        *strrchr(name, '.') = '\0';
        if (g_str_has_suffix(file->path, ".ini")) {
            check_settings(ansi, file, NAME_OF_PIECE, faults);
            check_settings(ansi, file, NAME_OF_FACT, faults);
        } else if (!dialect_lists(ansi, NAME_OF_STATEMENT, name)) {
            g_string_append_printf(faults, "%s is not listed\n", file->path);
        }
    }
    assert_string_equal(faults->str, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_code_asks_only_for_listed_names),
        cmocka_unit_test(the_dialects_have_only_listed_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
