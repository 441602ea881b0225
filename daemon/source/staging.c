#include "source/staging.h"

#include "base/error.h"
#include "base/names.h"
#include "layout/copies.h"
#include "session/catalog.h"
#include "session/pages.h"
#include "source/relation.h"
#include "store/work.h"

void address_of(Writer *writer, const Input *input, const char **address, const char **whole)
{
    const char *table = sql_name(writer, input->table->name);
    const char *text = row_text(writer, input->base, table, NULL);
    *address = sql_piece(writer, "row_address", table, text);
    *whole = sql_piece(writer, "row_proof", table, text);
}

static Statement *on_staging(const Layout *layout, const Input *input, const char *name, gint64 row)
{
    Writer *writer = layout->writer;
    const char *address, *whole;
    address_of(writer, input, &address, &whole);
    return sql_statement(writer, name, "table", source_from(writer, input), "address", address, "whole",
                         whole, "of_part",
                         input->feed ? sql_piece(writer, "and_part", sql_number(writer, input->part)) : "",
                         "row", number_text(row).text);
}

/* Rows that are told apart only by their values: of each that has come again since, one must stay. */
static gboolean delete_twins(const Dimension *dim, const Input *input, gint64 *left, GError **error)
{
    Session *session = dim->session;
    Range twins;
    gint64 come_again = 0;
    if (!session_number(session, on_staging(dim->layout, input, "count_come_again", 0), &come_again, error))
        return FALSE;
    if (!session_needs(session, come_again > 0))
        return TRUE;
    if (!(work_begin(dim, WORK_NUMBERS, error)
          && session_do(session, on_staging(dim->layout, input, "find_staged_twins", 0), error)
          && session_range(session, work_table(dim, WORK_NUMBERS), &twins, error)))
        return FALSE;
    for (gint64 row = twins.first; row <= (session_rehearses(session) ? 1 : twins.last);
         row++, *left = MAX(*left - 1, 0))
        if (!session_do(session, on_staging(dim->layout, input, "delete_staged_twin", row), error))
            return FALSE;
    return TRUE;
}

/* NULL unless the index is unique, and the run has read each of its columns as it is. */
static const char *same_indexed_values(Writer *writer, const Input *input, const Index *index)
{
    SqlList terms = sql_list(writer);
    for (guint i = 0; index->kind == INDEX_UNIQUE && i < index->columns->len; i++) {
        const Column *column = table_column(input->base, index->columns->pdata[i]);
        gboolean is_computed = FALSE;
        for (guint j = 0; column && input->source->compute && j < input->source->compute->len; j++)
            is_computed |= names_alike(((Pair *)input->source->compute->pdata[j])->name, column->name);
        if (!column || !column->required || is_computed)
            return NULL;
        sql_add(terms,
                sql_piece(writer, "equal",
                          sql_member(writer, sql_name(writer, input->table->name), column->name),
                          raw_column(writer, "scdd_r", input, column)));
    }
    return terms.items->len ? sql_all(terms) : NULL;
}

/* A scan waits for rows that others are still writing, so on such an engine a key is the better way.
 * `statement` is left NULL if there is none. */
static gboolean find_delete_by_key(const Dimension *dim, const Input *input, Statement **statement,
                                   GError **error)
{
    g_autoptr(Table) staging = table_copy(input->table);
    if (sql_has(dim->writer, "delete_staged_by_key")
        && !dialect_replaces(dim->session->dialect, "delete_staged")
        && !catalog_describe_indexes(dim->session, staging, error))
        return FALSE;
    for (guint i = 0; !*statement && i < staging->indexes->len; i++) {
        const Index *index = staging->indexes->pdata[i];
        const char *same_key = same_indexed_values(dim->writer, input, index);
        if (same_key)
            *statement = on_staging(layout_with(layout_with(dim->layout, "same_key", same_key), "index",
                                                sql_name(dim->writer, index->name)),
                                    input, "delete_staged_by_key", 0);
    }
    return TRUE;
}

static gboolean delete_noted_rows(const Dimension *dim, const Input *input, gint64 last_fresh, gboolean *any,
                                  GError **error)
{
    Statement *by_key = NULL;
    gint64 left = 0, deleted;
    if (!session_number(
            dim->session,
            sql_statement(dim->writer, "count_rows", "table",
                          sql_piece(dim->writer, "raw_of_part", sql_number(dim->writer, input->part),
                                    number_text(last_fresh).text)),
            &left, error)
        || !find_delete_by_key(dim, input, &by_key, error))
        return FALSE;
    *any = left > 0;
    if ((!by_key && sql_has(dim->writer, "find_staged_twins") && !delete_twins(dim, input, &left, error))
        || !session_write(dim->session,
                          by_key ? by_key : on_staging(dim->layout, input, "delete_staged", left), &deleted,
                          error))
        return FALSE;
    dim->session->worth_retrying = deleted > left;
    return deleted <= left
        || error_set(error, ERROR_FAILED,
                     "rows keep coming to %s that cannot be told from those that the run read",
                     input_name(input));
}

gboolean clear_staging(const Dimension *dim, const Input *input, gint64 last_fresh, gboolean *any,
                       GError **error)
{
    Writer *writer = dim->writer;
    session_stage(dim->session, "emptying staging", 0, 0);
    if (!empties_staging(dim->layout))
        return delete_noted_rows(dim, input, last_fresh, any, error);
    return session_has_row(dim->session, sql_table(writer, input->table), sql_word(writer, "always"), any,
                           error)
        && session_do(dim->session, about_table(writer, "empty_staging", input->table), error);
}
