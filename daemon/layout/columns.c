#include "layout/columns.h"

#include "base/error.h"

#include <string.h>

char *work_column_name(char prefix, const char *name)
{
    enum { LONGEST = 56, KEPT = 12 };
    if (strlen(name) <= LONGEST)
        return g_strdup_printf("%c_%s", prefix, name);
    g_autofree char *start = g_utf8_substring(name, 0, KEPT);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return g_strdup_printf("%c_%s_%.12s", prefix, start, digest);
}

const char *work_column(Writer *writer, const char *owner, const Column *column)
{
    g_autofree char *name = work_column_name('c', column->name);
    return sql_member(writer, owner, name);
}

const char *order_column(Writer *writer, const char *owner, const Column *column)
{
    g_autofree char *name = work_column_name('o', column->name);
    return sql_member(writer, owner, name);
}

const char *column_type(Writer *writer, const Column *column)
{
    if (!column)
        return sql_word(writer, "integer_type");
    return column->collation
        ? sql_piece(writer, "collated", column->type, column->collation)
        : sql_piece(writer, sql_for_kind(writer, "may_be_null", column->kind), column->type);
}

const char *null_like(Writer *writer, const Column *column)
{
    return column ? sql_piece(writer, sql_for_kind(writer, "null_as", column->kind), column->type)
                  : sql_piece(writer, "null_as", sql_word(writer, "integer_type"));
}

const char *for_kind(Writer *writer, const char *piece, const Column *column, const char *value)
{
    return sql_piece(writer, sql_for_kind(writer, piece, column->kind), value, column->type);
}

const char *piece_reading(Writer *writer, const char *piece, const Column *column)
{
    return sql_for_kind(writer, piece, kind_is_text(column->kind) ? KIND_TEXT : column->kind);
}

const char *same_value(Writer *writer, const Column *column, const char *one, const char *other)
{
    return sql_piece(writer, sql_for_kind(writer, "same", column->kind), one, other);
}

const char *same_as_stored(Writer *writer, const Column *column, const char *stored, const char *other)
{
    return column->kind == KIND_TEXT && column->collation && g_str_has_prefix(column->collation, "utf8mb4_")
            && dialect_piece(writer_dialect(writer), "same_in_unicode")
        ? sql_piece(writer, "same_in_unicode", stored, other)
        : same_value(writer, column, stored, other);
}

int truth_of(const char *value, gboolean spelt_out)
{
    static const char *const words[] = {"false", "true", "0", "1", "f", "t", "n", "y", "no", "yes"};
    for (int i = 0; i < (spelt_out ? 2 : (int)G_N_ELEMENTS(words)); i++)
        if (g_ascii_strcasecmp(value, words[i]) == 0)
            return i % 2;
    return -1;
}

gboolean is_number(const char *value)
{
    return g_regex_match_simple("^-?[0-9]+(\\.[0-9]+)?$", value, G_REGEX_DOLLAR_ENDONLY, 0);
}

const char *literal_for(Writer *writer, const Column *column, const char *value)
{
    /* Where any column holds any value, its declared type is only a hint. */
    gboolean loose = dialect_can(writer_dialect(writer), "loose_types");
    if (loose && !kind_is_text(column->kind) && (is_number(value) || truth_of(value, TRUE) >= 0))
        return sql_format(writer, "%s", is_number(value) ? value : truth_of(value, TRUE) ? "1" : "0");
    if (!loose && column->kind == KIND_BOOLEAN)
        return truth_of(value, FALSE) < 0 ? NULL
                                          : sql_word(writer, truth_of(value, FALSE) ? "true" : "false");
    if (!loose && kind_is_number(column->kind) && is_number(value))
        return sql_format(writer, "%s", value);
    if (!loose && kind_is_number(column->kind))
        return truth_of(value, FALSE) < 0 ? NULL : truth_of(value, FALSE) ? "1" : "0";
    return sql_text(writer, value);
}

GTimeSpan tick_of_column(const Writer *writer, const Column *column)
{
    if (column->kind == KIND_DATE)
        return G_TIME_SPAN_DAY;
    if (dialect_can(writer_dialect(writer), "times_are_text"))
        return G_TIME_SPAN_MILLISECOND;
    GTimeSpan tick = 1;
    for (int digits = kind_is_time(column->kind) ? column->digits : 6; digits < 6; digits++)
        tick *= 10;
    return tick;
}

const Column *find_named_column(const Table *table, const char *table_name, const char *setting,
                                const char *name, GError **error)
{
    gboolean ambiguous = FALSE;
    const Column *column = table_find(table, name, &ambiguous);
    if (column)
        return column;
    if (ambiguous) {
        error_set(error, ERROR_WRONG, "%s: several columns of %s differ from \"%s\" only in letter case",
                  setting, table_name, name);
        error_hint(error, "write the name exactly as the database has it");
        return NULL;
    }
    error_set(error, ERROR_WRONG, "%s: %s has no column \"%s\"", setting, table_name, name);
    if (table_nearest(table, name))
        error_hint(error, "did you mean \"%s\"?", table_nearest(table, name));
    else
        error_hint(error, "correct %s, or add the column", setting);
    return NULL;
}

Column *design_column(Writer *writer, Table *table, const char *name, const char *type)
{
    Column *column = table_add_column(table, name, type);
    dialect_read_type(writer_dialect(writer), column);
    column->is_designed = TRUE;
    return column;
}
