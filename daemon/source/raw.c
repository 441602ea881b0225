#include "source/raw.h"

#include "layout/copies.h"
#include "session/catalog.h"
#include "source/relation.h"
#include "source/staging.h"
#include "source/transfer.h"
#include "source/watermark.h"

const Dimension *with_raw_copy(const Dimension *dim)
{
    Layout *layout = writer_copy(dim->writer, dim->layout);
    layout->copies.raw = TRUE;
    return dimension_as(dim, layout);
}

const Dimension *with_copy_for_run(const Dimension *dim, gboolean retries_rejects, GError **error)
{
    gint64 may_meet = 0;
    if (retries_rejects)
        return with_raw_copy(dim);
    if (empties_staging(dim->layout)
        && !session_number(dim->session,
                           about_table(dim->writer, "may_meet_unread_rows", INPUT_AT(dim->layout, 0)->table),
                           &may_meet, error))
        return NULL;
    return may_meet ? with_raw_copy(dim) : dim;
}

static Statement *copy_in_place(const Layout *layout, const Input *input, const char *unread)
{
    Writer *writer = layout->writer;
    const char *address = sql_word(writer, "null"), *whole = address;
    if (input->source->after_load == AFTER_LOAD_DELETE)
        address_of(writer, input, &address, &whole);
    SqlList values = sql_list(writer);
    sql_add(values, sql_piece(writer, "as", address, "scdd_address"));
    sql_add(values, sql_piece(writer, "as", whole, "scdd_whole"));
    return sql_statement(writer, "copy_raw", "part", sql_number(writer, input->part), "names",
                         source_values(writer, input, NULL), "relation", relation_with(writer, input, values),
                         "filter", unread);
}

gboolean copy_raw(const Dimension *dim, const Input *input, const char *watermark, GString *checksums,
                  gint64 *rows, GError **error)
{
    return input->remote
        ? transfer_source(dim, input, watermark, checksums, rows, error)
        : session_write(dim->session,
                        copy_in_place(dim->layout, input, source_unread(dim->session, input, watermark)),
                        rows, error);
}
