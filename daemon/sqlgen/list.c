#include "sqlgen/list.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

SqlList sql_list(Writer *writer)
{
    return (SqlList){writer, writer_own(writer, g_ptr_array_new(), g_ptr_array_unref)};
}

void sql_add(SqlList list, const char *item)
{
    if (item)
        g_ptr_array_add(list.items, (gpointer)item);
}

static GString *join(const char *const *items, guint count, const char *separator)
{
    GString *out = g_string_new(NULL);
    gsize line_start = 0;
    for (guint i = 0; i < count; i++) {
        if (i)
            g_string_append(out, separator);
        if (i && g_str_has_suffix(separator, " ") && out->len - line_start + strlen(items[i]) > LINE_WIDTH) {
            g_string_append(g_string_truncate(out, out->len - 1), "\n    ");
            line_start = out->len;
        }
        g_string_append(out, items[i]);
    }
    return out;
}

const char *sql_join(SqlList list, const char *separator)
{
    return writer_keep(list.writer, join((const char *const *)list.items->pdata, list.items->len, separator));
}

const char *sql_commas(SqlList list)
{
    return sql_join(list, ", ");
}

const char *sql_more(SqlList list)
{
    return list.items->len ? sql_format(list.writer, ",\n    %s", sql_commas(list)) : "";
}

/* Parsers limit how deep an expression goes, and a chain is as deep as it is long. */
static const char *join_conditions(SqlList list, const char *separator)
{
    enum { LONGEST_CHAIN = 50 };
    if (list.items->len <= LONGEST_CHAIN)
        return sql_join(list, separator);
    SqlList chains = sql_list(list.writer);
    for (guint i = 0; i < list.items->len; i += LONGEST_CHAIN) {
        g_autoptr(GString) chain = join((const char *const *)list.items->pdata + i,
                                        MIN(LONGEST_CHAIN, list.items->len - i), separator);
        sql_add(chains, sql_format(list.writer, "(%s)", chain->str));
    }
    return sql_join(chains, separator);
}

const char *sql_all(SqlList list)
{
    return list.items->len ? join_conditions(list, " AND ") : sql_word(list.writer, "always");
}

const char *sql_any(SqlList list)
{
    if (list.items->len <= 1)
        return list.items->len ? list.items->pdata[0] : sql_word(list.writer, "never");
    return sql_format(list.writer, "(%s)", join_conditions(list, " OR "));
}
