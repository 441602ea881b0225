#include "layout/notes.h"

#include "base/error.h"
#include "base/names.h"
#include "layout/columns.h"
#include "layout/zone.h"
#include "sqlgen/list.h"

static Column *new_column(Layout *layout, const char *name, const char *type)
{
    Table *holder = writer_own(layout->writer, table_new(NULL, ""), table_free);
    return design_column(layout->writer, holder, name, sql_word(layout->writer, type));
}

static const Column *add_note(Layout *layout, Note note)
{
    g_array_append_val(layout->notes, note);
    layout->order_count += note.kind <= NOTE_ORDER;
    return note.column;
}

/* All of a second pass has one time on the wall, so its rows need their own times to keep their order. */
static gboolean has_second_pass(const Layout *layout)
{
    for (guint i = 0; layout->feed == FEED_DATED && !layout->in_utc && i < layout->inputs->len; i++)
        if (instants_of(layout->writer, layout->job->timezone, INPUT_AT(layout, i)->time))
            return TRUE;
    return FALSE;
}

static void add_order(Layout *layout, const Input *input)
{
    Table *holder = writer_own(layout->writer, table_new(NULL, ""), table_free);
    for (guint i = 0; i < input->order->len; i++) {
        const Column *source = input->order->pdata[i];
        const Column *column = input->feed
            ? table_add_like(holder, sql_format(layout->writer, "%s_%s", input->feed, source->name), source)
            : source;
        add_note(layout, (Note){NOTE_ORDER, column, input, source, NULL});
    }
}

gboolean silence_covers(const Silence *silence, const Input *input, const Column *column)
{
    for (GStrv name = silence->columns; name && *name; name++)
        if (table_find(input->shape, *name, NULL) == column)
            return TRUE;
    return !silence->columns;
}

static gboolean may_be_silent(const Layout *layout, const Field *field)
{
    for (guint i = 0; layout->partial && field_is_loaded(field) && i < layout->inputs->len; i++) {
        const Input *input = INPUT_AT(layout, i);
        const Column *source = layout_source_of(input, field);
        const GPtrArray *silences = input->source->unchanged_when;
        for (guint j = 0; source && silences && j < silences->len; j++)
            if (silence_covers(silences->pdata[j], input, source))
                return TRUE;
        if (!source)
            return TRUE;
    }
    return FALSE;
}

static gboolean check_silences(const Layout *layout, const Input *input, GError **error)
{
    const GPtrArray *silences = input->source->unchanged_when;
    for (guint i = 0; silences && i < silences->len; i++)
        for (GStrv name = ((const Silence *)silences->pdata[i])->columns; name && *name; name++) {
            const Column *column =
                find_named_column(input->shape, input_name(input), "unchanged_when", *name, error);
            if (!column)
                return FALSE;
            if (!names_include(layout->job->key, column->name) && column != input->time)
                continue;
            error_set(error, ERROR_WRONG, "unchanged_when: every row must give column %s, since it is the %s",
                      column->name, column == input->time ? "time" : "key");
            return error_hint(error, "take it out of `columns`");
        }
    return TRUE;
}

gboolean bind_notes(Layout *layout, GError **error)
{
    layout->notes = writer_own(layout->writer, g_array_new(FALSE, FALSE, sizeof(Note)), g_array_unref);
    if (has_second_pass(layout))
        layout->second_pass = add_note(
            layout, (Note){NOTE_SECOND_PASS, .column = new_column(layout, "scdd_second_pass", "time_type")});
    if (layout->job->feeds && layout->inputs->len)
        add_note(layout, (Note){NOTE_FEED, .column = new_column(layout, "scdd_feed", "name_type")});
    for (guint i = 0; i < layout->inputs->len; i++) {
        if (!check_silences(layout, INPUT_AT(layout, i), error))
            return FALSE;
        add_order(layout, INPUT_AT(layout, i));
        layout->partial |= layout->job->feeds || INPUT_AT(layout, i)->source->unchanged_when;
    }
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        Field *field = FIELD_AT(layout, i);
        const char *name = sql_format(layout->writer, "scdd_silent_%s", field->column->name);
        if (may_be_silent(layout, field))
            field->silence = add_note(
                layout, (Note){NOTE_SILENCE, new_column(layout, name, "small_integer_type"), .field = field});
    }
    if (layout->inferred.column && layout->inputs->len)
        add_note(layout,
                 (Note){NOTE_INFERRED, .column = new_column(layout, "scdd_inferred", "small_integer_type")});
    return TRUE;
}

const char *note_to_sort(const Layout *layout, const char *owner, const Note *note)
{
    Writer *writer = layout->writer;
    const char *value = order_column(writer, owner, note->column);
    SqlList cases = sql_list(writer);
    for (guint i = 0; note->kind == NOTE_FEED && i < layout->inputs->len; i++)
        sql_add(cases,
                sql_piece(writer, "when",
                          sql_piece(writer, "equal", value, sql_text(writer, INPUT_AT(layout, i)->feed)),
                          sql_number(writer, i + 1)));
    return cases.items->len ? sql_piece(writer, "cases", sql_join(cases, " "), "0") : value;
}

gboolean is_ranked_by(const Layout *layout, const Note *note)
{
    return note->kind <= NOTE_ORDER && !(note->kind == NOTE_SECOND_PASS && layout_is_sequenced(layout));
}

const char *is_silent_on(const Layout *layout, const char *owner, const Field *field)
{
    return field->silence
        ? sql_piece(layout->writer, "equal", order_column(layout->writer, owner, field->silence), "1")
        : NULL;
}

/* Where an index is limited, a hash join also gives each value its declared width, so a wide one slows every
 * run. */
static gboolean fits_in_index(const Layout *layout, const Column *column)
{
    enum { SHORT_TEXT = 64 };
    return !dialect_fact(writer_dialect(layout->writer), "longest_index")
        || ((kind_is_text(column->kind) || column->kind == KIND_BINARY) && column->length <= SHORT_TEXT);
}

const Column *indexed_order(const Layout *layout)
{
    if (!dialect_piece(writer_dialect(layout->writer), "found_order"))
        return NULL;
    const Column *other = NULL;
    for (guint i = 0; layout->notes && i < layout->notes->len; i++) {
        const Note *note = NOTE_AT(layout, i);
        Kind kind = note->column->kind;
        if (note->kind == NOTE_ORDER && (kind == KIND_INTEGER || kind == KIND_DECIMAL || kind_is_time(kind)))
            return note->column;
        if (note->kind == NOTE_ORDER && fits_in_index(layout, note->column))
            other = note->column;
    }
    return other;
}
