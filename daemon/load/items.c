#include "load/items.h"

#include "base/error.h"
#include "layout/columns.h"
#include "layout/notes.h"
#include "layout/times.h"
#include "session/pages.h"
#include "sqlgen/list.h"
#include "store/work.h"

#include <string.h>

/* The first columns of read_events. Then come the notes, the fields but for the key, and whether the row is a
 * reject that is tried again; and, unless the tick is a microsecond, the time and the end cut to it. */
enum { READ_N, READ_KEY, READ_TRAITS, READ_NUMBER, READ_AT, READ_ENDS, READ_VALUES };

typedef struct {
    const Dimension *dim;
    const Grouping *grouping;
    KeyHandler handler;
    const Sink *sink;
    gpointer data;
    Range all;

    GArray *items; /* of Item: the last key, which may go on in the next page, and the whole ones before it */
    GArray *keys;  /* of gint64, one for each item */
    GArray *classes; /* of guint32, a set for each item; after it, if rows are partial, a set of silences */
    guint searched;  /* the items before this one are of one key */
    /* The class of each distinct value in the last key. Nothing is hashed away: the texts are compared whole.
     */
    GHashTable *seen;
    GStringChunk *seen_texts;
    GPtrArray
        *signatures; /* of GString: one for each group, then the order of this row and of the one before */
    guint32 rank;
} Reader;

static gboolean retries(const Grouping *grouping)
{
    return grouping->group_of && grouping->last_fresh != G_MAXINT64;
}

/* Values are set apart by their lengths. A zero would end the text, so it is spelt out. */
static void append_value(GString *signature, const Cursor *row, guint column)
{
    const char *text = cursor_text(row, column);
    if (!text) {
        g_string_append_c(signature, '-');
        return;
    }
    g_string_append(signature, number_text((gint64)cursor_length(row, column)).text);
    for (const char *end = text + cursor_length(row, column); text <= end; text += strlen(text) + 1)
        g_string_append(g_string_append(g_string_append_c(signature, ':'), text),
                        text + strlen(text) < end ? number_text(end - text).text : "");
}

static guint32 class_of(Reader *reader, const GString *signature)
{
    if (strspn(signature->str, "-") == signature->len)
        return 0;
    guint32 class = GPOINTER_TO_UINT(g_hash_table_lookup(reader->seen, signature->str));
    if (!class) {
        class = g_hash_table_size(reader->seen) + 1;
        g_hash_table_insert(reader->seen, g_string_chunk_insert(reader->seen_texts, signature->str),
                            GUINT_TO_POINTER(class));
    }
    return class;
}

static guint column_of_field(const Layout *layout, guint position)
{
    return READ_VALUES + layout->notes->len + position - layout->key_count;
}

/* A row that was remembered before the field had a note is silent if its feed lacks the column. */
static gboolean is_silent(const Layout *layout, const Cursor *row, guint note, guint position,
                          const Item *item)
{
    if (cursor_text(row, READ_VALUES + note))
        return cursor_number(row, READ_VALUES + note) != 0;
    return !cursor_text(row, column_of_field(layout, position))
        && !layout_source_of(INPUT_AT(layout, MAX(item->part, 1) - 1), FIELD_AT(layout, position));
}

static void read_notes(Reader *reader, const Cursor *row, Item *item)
{
    const Layout *layout = reader->dim->layout;
    guint start = reader->classes->len, position = 0;
    g_array_set_size(reader->classes, start + (layout->partial ? reader->grouping->rules.group_count : 0));
    for (guint i = 0; i < layout->notes->len; i++) {
        const Note *note = NOTE_AT(layout, i);
        if (note->kind == NOTE_FEED)
            item->part = cursor_number(row, READ_VALUES + i);
        item->has_order |= note->kind == NOTE_ORDER && cursor_text(row, READ_VALUES + i);
        item->inferred |= note->kind == NOTE_INFERRED && cursor_number(row, READ_VALUES + i);
        if (note->kind != NOTE_SILENCE)
            continue;
        while (FIELD_AT(layout, position) != note->field)
            position++;
        g_array_index(reader->classes, guint32, start + reader->grouping->group_of[position]) =
            is_silent(layout, row, i, position, item);
    }
    item->retried =
        retries(reader->grouping) && cursor_number(row, column_of_field(layout, layout->fields->len));
}

static void read_classes(Reader *reader, const Cursor *row)
{
    const Layout *layout = reader->dim->layout;
    GString **signatures = (GString **)reader->signatures->pdata;
    for (guint group = 0; group < reader->grouping->rules.group_count; group++)
        g_string_truncate(signatures[group], 0);
    for (guint i = layout->key_count; i < layout->fields->len; i++)
        append_value(signatures[reader->grouping->group_of[i]], row, column_of_field(layout, i));
    for (guint group = 0; group < reader->grouping->rules.group_count; group++) {
        guint32 class = class_of(reader, signatures[group]);
        g_array_append_val(reader->classes, class);
    }
}

static guint32 read_rank(Reader *reader, const Cursor *row)
{
    const Layout *layout = reader->dim->layout;
    GString *order = reader->signatures->pdata[reader->grouping->rules.group_count],
            *before = reader->signatures->pdata[reader->grouping->rules.group_count + 1];
    g_string_truncate(order, 0);
    if (!layout_is_sequenced(layout))
        append_value(order, row, READ_AT);
    for (guint i = 0; i < layout->order_count; i++)
        if (is_ranked_by(layout, NOTE_AT(layout, i)))
            append_value(order, row, READ_VALUES + i);
    reader->rank += !g_string_equal(order, before);
    g_string_assign(before, order->str);
    return reader->rank;
}

/* `from_last` counts back to the cut time, which is not read where it could not differ. */
static gboolean read_time_pair(const Layout *layout, const Cursor *row, guint column, guint from_last,
                               Micros *time, Micros *cut, GError **error)
{
    if (!parse_database_time(cursor_text(row, column), time, error))
        return FALSE;
    *cut = *time;
    return layout->tick == 1 || micros_is_infinite(*time)
        || parse_database_time(cursor_text(row, cursor_width(row) - from_last), cut, error);
}

static gboolean read_times(const Layout *layout, const Cursor *row, gboolean is_open, Item *item,
                           GError **error)
{
    item->ends = item->end_tick = MICROS_MAX;
    if (!read_time_pair(layout, row, READ_AT, 2, &item->at, &item->tick, error))
        return FALSE;
    if (cursor_text(row, READ_ENDS))
        return read_time_pair(layout, row, READ_ENDS, 1, &item->ends, &item->end_tick, error);
    if (item->origin == ORIGIN_VERSION && !is_open) {
        error_set(error, ERROR_REFUSED, "column %s of %s holds a value that is not a time",
                  layout->valid_to->name, layout->target->name);
        return error_hint(error, "an open end is NULL, or the time in target.valid_to.open");
    }
    if (layout->feed == FEED_INTERVALS && item->origin == ORIGIN_STAGED && INPUT_AT(layout, item->part)->time
        && !INPUT_AT(layout, item->part)->end)
        item->ends = item->end_tick = MICROS_MIN;
    return TRUE;
}

static gboolean read_item(const Cursor *row, gpointer data, GError **error)
{
    Reader *reader = data;
    gint64 key = cursor_number(row, READ_KEY),
           last_key = reader->keys->len ? g_array_index(reader->keys, gint64, reader->keys->len - 1) : key;
    if (key < last_key)
        return error_set(
            error, ERROR_FAILED,
            "this engine does not number the rows of an INSERT in the order of its query, which scdd needs");
    if (key != last_key) {
        g_hash_table_remove_all(reader->seen);
        g_string_chunk_clear(reader->seen_texts);
    }
    gint64 traits = cursor_number(row, READ_TRAITS);
    Item item = {.id = cursor_number(row, READ_N),
                 .number = cursor_text(row, READ_NUMBER) ? cursor_number(row, READ_NUMBER) : -1,
                 .origin = traits % 4,
                 .flagged = traits / 4 % 4,
                 .is_delete = traits / 32 % 2,
                 .anchor = traits / 64 % 2,
                 .part = traits / 128 % 256,
                 .fault = traits / 32768};
    /* The time of a bad row may be what is bad about it. */
    if (!read_times(reader->dim->layout, row, traits / 16 % 2 == 1, &item, item.fault ? NULL : error)
        && !item.fault)
        return FALSE;
    item.rank = item.origin == ORIGIN_VERSION ? 0 : read_rank(reader, row);
    read_classes(reader, row);
    read_notes(reader, row, &item);
    g_array_append_val(reader->items, item);
    g_array_append_val(reader->keys, key);
    return TRUE;
}

static gboolean hand_over_keys(Range page, gpointer data, GError **error)
{
    Reader *reader = data;
    const Rules *rules = &reader->grouping->rules;
    guint width = rules->group_count * (rules->partial ? 2 : 1), length = reader->items->len, from = 0;
    const gint64 *keys = (const gint64 *)reader->keys->data;
    Item *items = (Item *)reader->items->data;
    for (guint to = MAX(reader->searched, 1); to <= length; to++) {
        if (to < length ? keys[to] == keys[from] : page.last < reader->all.last)
            continue;
        for (guint i = from; i < to; i++) {
            items[i].classes = (guint32 *)reader->classes->data + (gsize)i * width;
            items[i].silent = items[i].classes + rules->group_count;
        }
        if (!reader->handler(keys[from], items + from, to - from, reader->sink, reader->data, error))
            return FALSE;
        from = to;
    }
    g_array_remove_range(reader->items, 0, from);
    g_array_remove_range(reader->keys, 0, from);
    g_array_remove_range(reader->classes, 0, from * width);
    reader->searched = reader->items->len;
    session_stage(reader->dim->session, "ordering history", page.last - reader->all.first + 1,
                  reader->all.last - reader->all.first + 1);
    return TRUE;
}

static Statement *page_of_events(Range range, gpointer reader)
{
    return sql_statement(((Reader *)reader)->dim->writer, "read_events", RANGE_BOUNDS(range));
}

static const Dimension *with_event_columns(const Dimension *dim, const Grouping *grouping)
{
    Writer *writer = dim->writer;
    const Layout *layout = dim->layout;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->notes->len; i++) {
        const Note *note = NOTE_AT(layout, i);
        const char *value = note_to_sort(layout, "e", note);
        sql_add(values,
                note->kind == NOTE_ORDER || note->kind == NOTE_SECOND_PASS
                    ? for_kind(writer, "exact", note->column, value)
                    : value);
    }
    for (guint i = layout->key_count; i < layout->fields->len; i++)
        sql_add(values,
                for_kind(writer, "exact", FIELD_AT(layout, i)->column,
                         work_column(writer, "e", FIELD_AT(layout, i)->column)));
    sql_add(values,
            retries(grouping) ? sql_piece(writer, "is_retried", number_text(grouping->last_fresh).text)
                              : NULL);
    if (layout->tick > 1) {
        sql_add(values, sql_piece(writer, "time_text", "e.tick"));
        sql_add(values, sql_piece(writer, "time_text", cut_time(writer, "e.ends", layout->tick)));
    }
    const char *times = sql_format(writer, "%s, %s", sql_piece(writer, "time_text", "e.happened"),
                                   sql_piece(writer, "time_text", "e.ends"));
    return dimension_with(dimension_with(dim, "event_times", times), "event_values", sql_more(values));
}

static void free_string(gpointer string)
{
    g_string_free(string, TRUE);
}

gboolean read_keys(const Dimension *dim, const Grouping *grouping, KeyHandler handler, const Sink *sink,
                   gpointer data, GError **error)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autoptr(GArray) classes = g_array_sized_new(FALSE, TRUE, sizeof(guint32), 1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStringChunk) seen_texts = g_string_chunk_new(4096);
    g_autoptr(GPtrArray) signatures = g_ptr_array_new_with_free_func(free_string);
    for (guint i = 0; i < grouping->rules.group_count + 2; i++)
        g_ptr_array_add(signatures, g_string_new(NULL));
    Reader reader = {with_event_columns(dim, grouping),
                     grouping,
                     handler,
                     sink,
                     data,
                     {0},
                     items,
                     keys,
                     classes,
                     0,
                     seen,
                     seen_texts,
                     signatures,
                     0};
    return session_range(dim->session, work_table(dim, WORK_EVENTS), &reader.all, error)
        && session_read_pages(dim->session, reader.all,
                              &(Pager){page_of_events, read_item, hand_over_keys, &reader}, error);
}
