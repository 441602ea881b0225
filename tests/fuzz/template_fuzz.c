/* A user's statement file goes through splitting and filling, and a user's SQL loses its comments. */
#include "fuzz.h"
#include "sqlgen/template.h"

static const char *look_up(const char *name, gpointer data G_GNUC_UNUSED)
{
    return *name == 'x' ? NULL : "{x}";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = input_text(data, size);
    g_autofree char *comment = NULL;
    g_auto(GStrv) statements = template_split(text, &comment);
    for (GStrv statement = statements; *statement; statement++) {
        g_autoptr(GString) filled = g_string_new(NULL);
        g_autoptr(GError) error = NULL;
        gboolean done = template_fill(filled, *statement, look_up, NULL, &error);
        g_assert_true(done == !error);
        g_assert_true(strpbrk(*statement, "{}") || g_str_equal(filled->str, *statement));
    }
    g_autofree char *bare = sql_without_comments(text);
    g_assert_true(strlen(bare) <= strlen(text));
    return 0;
}
