#include "source/staging.h"

#include "base/error.h"
#include "source/relation.h"
#include "store/work.h"

void address_of(Writer *writer, const Input *input, const char **address, const char **whole)
{
    const char *table = sql_name(writer, input->table->name);
    const char *text = row_text(writer, input->base, table, NULL);
    *address = sql_piece(writer, "row_address", table, text);
    *whole = sql_piece(writer, "row_proof", table, text);
}

static Statement *on_staging(const Layout *layout, const char *name, gint64 row)
{
    Writer *writer = layout->writer;
    const Input *input = INPUT_AT(layout, 0);
    const char *address, *whole;
    address_of(writer, input, &address, &whole);
    return sql_statement(writer, name, "table", source_from(writer, input), "address", address, "whole",
                         whole, "row", number_text(row).text);
}

/* Rows that are told apart only by their values: of each that has come again since, one must stay. */
static gboolean delete_around_twins(const Dimension *dim, GError **error)
{
    Session *session = dim->session;
    Range twins;
    if (!(session_do(session, sql_plain(dim->writer, "back_to_savepoint"), error)
          && work_begin(dim, WORK_NUMBERS, error)
          && session_do(session, on_staging(dim->layout, "find_staged_twins", 0), error)
          && session_range(session, work_table(dim, WORK_NUMBERS), &twins, error)))
        return FALSE;
    for (gint64 row = twins.first; row <= twins.last; row++)
        if (!session_do(session, on_staging(dim->layout, "delete_staged_twin", row), error))
            return FALSE;
    return TRUE;
}

static gboolean delete_read_rows(const Dimension *dim, gint64 *read, gboolean *too_many, GError **error)
{
    gint64 deleted;
    if (!session_number(dim->session,
                        sql_statement(dim->writer, "count_rows", "table", work_table(dim, WORK_RAW)), read,
                        error)
        || !session_write(dim->session, on_staging(dim->layout, "delete_staged", 0), &deleted, error))
        return FALSE;

    *too_many = deleted > *read;
    return TRUE;
}

gboolean clear_staging(const Dimension *dim, gint64 *read, GError **error)
{

    session_stage(dim->session, "emptying staging", 0, 0);
    gboolean too_many = FALSE, tells_twins = sql_has(dim->writer, "find_staged_twins");
    if ((tells_twins && !session_do(dim->session, sql_plain(dim->writer, "savepoint"), error))
        || !delete_read_rows(dim, read, &too_many, error)
        || (session_needs(dim->session, too_many) && tells_twins
            && !(delete_around_twins(dim, error) && delete_read_rows(dim, read, &too_many, error))))
        return FALSE;
    dim->session->worth_retrying = too_many;
    return !too_many
        || error_set(error, ERROR_FAILED,
                     "rows keep coming to %s that cannot be told from those that the run read",
                     input_name(INPUT_AT(dim->layout, 0)));
}
