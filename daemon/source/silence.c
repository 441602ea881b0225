#include "source/silence.h"

#include "layout/columns.h"
#include "layout/notes.h"
#include "session/session.h"
#include "sqlgen/list.h"

static const char *in_hexadecimal(Writer *writer, const char *text)
{
    GString *hex = g_string_new(NULL);
    for (; *text; text++)
        g_string_append_printf(hex, "%02x", (guchar)*text);
    return writer_keep(writer, hex);
}

/* NULL if the column cannot hold the placeholder. */
static const char *is_placeholder(Writer *writer, const Column *column, const char *value,
                                  const char *placeholder)
{
    if (!placeholder)
        return sql_piece(writer, "is_null", value);
    gboolean is_loose = dialect_can(writer_dialect(writer), "loose_types");
    gboolean is_literal = kind_is_number(column->kind) || (is_loose && !*column->type)
        ? is_number(placeholder)
        : column->kind == KIND_BOOLEAN
        ? truth_of(placeholder, TRUE) >= 0 || is_number(placeholder)
        : kind_is_time(column->kind) && moment_parse(placeholder, &(Moment){0});
    const char *literal = is_literal ? literal_for(writer, column, placeholder) : NULL;
    if (literal)
        return sql_piece(writer, "equal", value, literal);
    if (!is_loose && (kind_is_number(column->kind) || column->kind == KIND_BOOLEAN))
        return NULL;
    gboolean is_binary = column->kind == KIND_BINARY && !is_loose;
    return same_value(writer, &(Column){.kind = KIND_TEXT},
                      is_binary ? for_kind(writer, "shown", column, value)
                                : sql_piece(writer, "as_text", value),
                      sql_text(writer, is_binary ? in_hexadecimal(writer, placeholder) : placeholder));
}

const char *holds_placeholder(const Layout *layout, const Input *input, const Field *field)
{
    Writer *writer = layout->writer;
    const GPtrArray *silences = field->silence ? input->source->unchanged_when : NULL;
    const Column *source = layout_source_of(input, field);
    SqlList ways = sql_list(writer);
    for (guint i = 0; silences && i < silences->len; i++) {
        const Silence *silence = silences->pdata[i];
        for (guint j = 0; silence_covers(silence, input, source) && j < silence->values->len; j++)
            sql_add(ways,
                    is_placeholder(writer, source, raw_column(writer, "r", input, source),
                                   silence->values->pdata[j]));
    }
    return ways.items->len ? sql_any(ways) : NULL;
}
