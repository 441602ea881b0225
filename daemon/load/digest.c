#include "load/digest.h"

#include "base/error.h"
#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/versions.h"
#include "load/journal.h"
#include "session/pages.h"
#include "sqlgen/list.h"

gboolean can_digest(const Layout *layout)
{
    const Column *key = layout->surrogate_key;
    return key && key->kind == KIND_INTEGER && table_is_unique_on(layout->target, key)
        && sql_has(layout->writer, "digest_versions");
}

typedef struct {
    gint64 rows, bytes;
    guint64 *sums;
    gboolean streams;
} Digesting;

/* A polynomial over the members of a JSON array, each with a comma, so that it does not matter where pages
 * end. Four bytes a step give the same sum as one, and need not wait for each other. */
static guint64 add_members(guint64 sum, const char *array, gsize length)
{
    const guint64 once = 0x9e3779b97f4a7c15, twice = once * once, thrice = twice * once;
    const guchar *at = (const guchar *)array + 1, *end = (const guchar *)array + length - 1;
    for (; end - at >= 4; at += 4)
        sum = sum * (twice * twice) + at[0] * thrice + at[1] * twice + at[2] * once + at[3];
    for (; at < end; at++)
        sum = sum * once + *at;
    return sum * once + ',';
}

/* An engine without a hash function gives the values themselves. */
static gboolean add_to_digests(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    Digesting *digesting = data;
    gint64 rows = cursor_number(row, 0);
    digesting->rows += rows;
    for (guint i = 1; rows && i < cursor_width(row); i++) {
        guint64 *sum = &digesting->sums[i - 1];
        *sum = digesting->streams ? add_members(*sum, cursor_text(row, i), cursor_length(row, i))
                                  : *sum + (guint64)cursor_number(row, i);
        digesting->bytes += (gint64)cursor_length(row, i);
    }
    return FALSE;
}

static gboolean read_digests(const Dimension *dim, Range keys, const GPtrArray *columns, Digesting *digesting,
                             GError **error)
{
    enum { PAGE_BYTES = 1 << 20, FIRST_ROWS = 8 };
    Writer *writer = dim->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        sql_add(values,
                sql_piece(writer, "column_digest",
                          for_kind(writer, "digested", column, target_column(dim->layout, "d", column))));
    }
    const char *listed = sql_commas(values);
    for (gint64 first = keys.first, width = digesting->streams ? FIRST_ROWS : keys.last - keys.first + 1;
         first <= keys.last;) {
        Range page = {first, first + MIN(width - 1, keys.last - first)};
        gint64 rows = digesting->rows;
        digesting->bytes = 0;
        if (!session_read(dim->session,
                          sql_statement(writer, "digest_versions", "values", listed, RANGE_BOUNDS(page)),
                          add_to_digests, digesting, error))
            return FALSE;
        if (page.last == keys.last)
            break;
        first = page.last + 1;
        width =
            MIN(MIN(width * 4, G_MAXINT),
                digesting->bytes ? PAGE_BYTES * (digesting->rows - rows) / digesting->bytes + 1 : G_MAXINT);
    }
    return TRUE;
}

static gboolean take_digests(const Dimension *dim, Range keys, const GPtrArray *columns, Inserted *inserted,
                             GError **error)
{
    g_autofree guint64 *sums = g_new0(guint64, columns->len);
    Digesting digesting = {.sums = sums, .streams = !session_can(dim->session, "hashes_values")};
    if (!read_digests(dim, keys, columns, &digesting, error))
        return FALSE;
    *inserted = (Inserted){keys.first, keys.last, digesting.rows, state_keep(dim->writer, json_object())};
    for (guint i = 0; i < columns->len; i++)
        json_object_set_new(inserted->digests, ((const Column *)columns->pdata[i])->name,
                            json_sprintf("%" G_GINT64_MODIFIER "x", sums[i]));
    return TRUE;
}

gboolean digest_inserted(const Dimension *dim, gint64 highest_before, Inserted *inserted, GError **error)
{
    const Layout *layout = dim->layout;
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    for (guint i = 0; i < layout->target->columns->len; i++) {
        Column *column = table_column_at(layout->target, i);
        const Field *field = layout_field_of(layout, column);
        if ((is_checked(layout, column) && !(field && field->role == ROLE_INHERIT))
            || column == layout->valid_from || column == layout->valid_to)
            g_ptr_array_add(columns, column);
    }
    Range keys;
    return session_read_range(
               dim->session,
               sql_statement(dim->writer, "keys_above", "highest", number_text(highest_before).text), &keys,
               error)
        && take_digests(dim, session_rehearses(dim->session) ? (Range){1, 1} : keys, columns, inserted,
                        error);
}

gboolean check_inserted(const Dimension *dim, const Inserted *inserted, gint64 run, GError **error)
{
    const Table *target = dim->layout->target;
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    Inserted now;
    for (guint i = 0; i < target->columns->len; i++)
        if (json_object_get(inserted->digests, table_column_at(target, i)->name))
            g_ptr_array_add(columns, table_column_at(target, i));
    if (!can_digest(dim->layout) || !columns->len)
        return error_set(error, ERROR_REFUSED,
                         "run %" G_GINT64_FORMAT
                         " knew its rows of %s by a surrogate key that the job no longer has",
                         run, target->name);
    if (!take_digests(dim, (Range){inserted->first, inserted->last}, columns, &now, error))
        return FALSE;
    SqlList changed = sql_list(dim->writer);
    for (guint i = 0; i < columns->len; i++) {
        const char *name = ((const Column *)columns->pdata[i])->name;
        sql_add(changed,
                json_equal(json_object_get(now.digests, name), json_object_get(inserted->digests, name))
                    ? NULL
                    : name);
    }
    if (now.count == inserted->count && !changed.items->len)
        return TRUE;
    error_set(error, ERROR_REFUSED,
              "rows that run %" G_GINT64_FORMAT
              " wrote to %s have since been changed by another: those with %s from %" G_GINT64_FORMAT
              " to %" G_GINT64_FORMAT " differ in %s",
              run, target->name, dim->layout->surrogate_key->name, inserted->first, inserted->last,
              now.count == inserted->count ? sql_join(changed, ", ") : "number");
    return error_hint(error, "put those rows back as the run left them, and try again");
}

gboolean delete_inserted(const Dimension *dim, const Inserted *inserted, GError **error)
{
    Range keys = {inserted->first, inserted->last};
    gboolean any_left = FALSE;
    const char *within = sql_piece(dim->writer, "between", writer_value(dim->writer, "d_surrogate"),
                                   number_text(keys.first).text, number_text(keys.last).text);
    return session_do(dim->session,
                      sql_statement(dim->writer, "undo_range", "has_key", version_has_key(dim->layout, NULL),
                                    "surrogate", target_column(dim->layout, NULL, dim->layout->surrogate_key),
                                    RANGE_BOUNDS(keys)),
                      error)
        && session_has_row(dim->session, writer_value(dim->writer, "target"),
                           sql_piece(dim->writer, "both", within, writer_value(dim->writer, "d_has_key")),
                           &any_left, error)
        && (!any_left
            || error_set(error, ERROR_FAILED,
                         "%s still holds rows that were deleted; a trigger or a row policy may keep them",
                         dim->store->target->name));
}
