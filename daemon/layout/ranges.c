#include "layout/ranges.h"

#include <string.h>

gint64 whole_digits(const Column *column)
{
    static const char *const integers[] = {"tiny", "small", "medium", "big"};
    static const gint64 digits[] = {3, 5, 7, 19};
    const char *open = strchr(column->type, '(');
    if (column->kind == KIND_DECIMAL)
        return open ? g_ascii_strtoll(open + 1, NULL, 10) - column->digits : G_MAXINT;
    for (size_t i = 0; column->kind == KIND_INTEGER && i < G_N_ELEMENTS(integers); i++)
        if (g_ascii_strncasecmp(column->type, integers[i], strlen(integers[i])) == 0)
            return digits[i];
    return column->kind == KIND_INTEGER ? 10 : 0;
}

/* "LEAST AND MOST", or NULL if the dialect does not say. */
static const char *range_of(Writer *writer, const Column *column)
{
    return dialect_piece(writer_dialect(writer),
                         sql_format(writer, "range_of_%.*s%s", (int)strspn(column->type, G_CSET_a_2_z),
                                    column->type, strstr(column->type, "unsigned") ? "_unsigned" : ""));
}

static gboolean lies_within(const char *inner, const char *outer)
{
    return g_ascii_strtod(inner, NULL) >= g_ascii_strtod(outer, NULL)
        && g_ascii_strtod(strrchr(inner, ' '), NULL) <= g_ascii_strtod(strrchr(outer, ' '), NULL);
}

const char *out_of_range(Writer *writer, const Column *source, const Column *target, const char *value)
{
    const char *has = range_of(writer, source), *takes = range_of(writer, target);
    if (source->kind != target->kind || dialect_can(writer_dialect(writer), "loose_types"))
        return NULL;
    if (target->kind == KIND_DECIMAL && whole_digits(source) > whole_digits(target)
        && whole_digits(target) >= 0)
        return sql_piece(writer, "too_large", value,
                         sql_format(writer, "1%.*d", (int)whole_digits(target), 0));
    return has && takes && !lies_within(has, takes) ? sql_piece(writer, "outside", value, takes) : NULL;
}
