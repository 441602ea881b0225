#include "source/checksum.h"

#include "source/relation.h"

static Statement *checksum_statement(Writer *writer, const Input *input, const char *relation,
                                     const char *filter)
{
    if (!sql_has(writer, "checksum"))
        return sql_statement(writer, "read_source", "relation", relation, "filter", filter, "values",
                             source_values(writer, input, "exact"));
    return sql_statement(writer, "checksum", "relation", relation, "filter", filter, "row",
                         row_text(writer, input->shape, "r", input));
}

/* The rows' digests are added up, so that their order does not matter. */
static gboolean add_to_checksum(const Cursor *row, gpointer sum, G_GNUC_UNUSED GError **error)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    for (guint i = 0; i < cursor_width(row); i++) {
        gssize length = cursor_text(row, i) ? (gssize)cursor_length(row, i) : -1;
        g_checksum_update(digest, (const guchar *)&length, sizeof length);
        if (length > 0)
            g_checksum_update(digest, (const guchar *)cursor_text(row, i), length);
    }
    guint64 halves[2];
    gsize size = sizeof halves;
    g_checksum_get_digest(digest, (guint8 *)halves, &size);
    ((guint64 *)sum)[0] += halves[0];
    ((guint64 *)sum)[1] += halves[1];
    return TRUE;
}

const char *read_checksum(Session *session, const Input *input, const char *relation, const char *filter,
                          GError **error)
{
    guint64 sum[2] = {0};
    return session_read(session, checksum_statement(session->writer, input, relation, filter),
                        add_to_checksum, sum, error)
        ? sql_format(session->writer, "%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", sum[0], sum[1])
        : NULL;
}
