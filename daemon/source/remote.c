#include "source/remote.h"

#include "layout/columns.h"
#include "session/catalog.h"
#include "session/connect.h"
#include "source/describe.h"

#include <string.h>

Kind travels_as(const Session *remote, const Column *theirs)
{
    return dialect_matches(remote->dialect, "exported_as_bytes", theirs->type, G_REGEX_CASELESS)
        ? KIND_BINARY
        : theirs->kind;
}

gboolean travels_in_utc(const Session *home, const Remote *remote, const Column *theirs)
{
    const Input *input = remote->input;
    gboolean dates_rows = theirs == input->time || theirs == input->snapshot_at || theirs == input->watermark;
    gboolean says_zone = dialect_piece(remote->session->dialect, "zoned_time_type")
        || g_str_equal(g_time_zone_get_identifier(home->job->timezone), "UTC");
    return theirs->kind == KIND_ZONED && !(session_can(home, "times_are_text") && says_zone && !dates_rows);
}

static const char *decimal_type(Writer *writer, const Column *theirs, gboolean loose)
{
    enum { MOST_DIGITS = 38, MOST_PLACES = 30 };
    const char *open = strchr(theirs->type, '(');
    gint64 digits = open ? g_ascii_strtoll(open + 1, NULL, 10) : 0;
    if (loose || !digits || digits > MOST_DIGITS || theirs->digits > MOST_PLACES)
        return sql_word(writer, "widest_decimal_type");
    return sql_piece(writer, "foreign_type_decimal", sql_number(writer, digits),
                     sql_number(writer, theirs->digits));
}

static const char *local_type(Writer *writer, const Remote *remote, const Column *theirs)
{
    enum { LONGEST_VARCHAR = 255 };
    const GPtrArray *compute = remote->input->source->compute;

    /* With its own digits, it may compare with the target's as it is. Only a table is sure to tell them. */
    if (theirs->kind == KIND_TIMESTAMP && remote->input->table && !(compute && compute->len)
        && !session_can(remote->session, "loose_types") && session_can(remote->session, "temporary_tables")
        && g_str_equal(dialect_name(remote->session->dialect), dialect_name(writer_dialect(writer))))
        return theirs->type;
    if (theirs->kind == KIND_DECIMAL)
        return decimal_type(writer, theirs, session_can(remote->session, "loose_types"));
    if (theirs->kind == KIND_INTEGER && strcasestr(theirs->type, "bigint")
        && strcasestr(theirs->type, "unsigned"))
        return sql_piece(writer, "foreign_type_decimal", "20", "0");
    if (kind_is_text(theirs->kind) && theirs->length && theirs->length <= LONGEST_VARCHAR)
        return sql_piece(writer, "varchar_type", sql_number(writer, theirs->length));
    return sql_word(writer, sql_for_kind(writer, "foreign_type", travels_as(remote->session, theirs)));
}

const Remote *open_remote(Session *home, const Source *source, gboolean exactly, GError **error)
{
    Session *session = writer_own(
        home->writer, session_open(home->job, source->connection, FOR_STREAMING, &home->observer, error),
        session_close);
    g_autoptr(GPtrArray) usual = session ? catalog_list(session, NULL, error) : NULL;
    g_autofree char *schema = NULL;
    if (!usual
        || (exactly && !session_text(session, sql_plain(session->writer, "current_schema"), &schema, error)))
        return NULL;
    Remote remote = {session, describe_source(session, usual, source, schema, exactly, error)};
    return remote.input ? writer_copy(home->writer, &remote) : NULL;
}

Input *describe_remote_source(Session *home, const Source *source, GError **error)
{
    Table *shape = writer_own(home->writer, table_new(NULL, ""), table_free);
    Input input = {.source = source, .shape = shape, .remote = open_remote(home, source, TRUE, error)};
    for (guint i = 0; input.remote && i < input.remote->input->shape->columns->len; i++) {
        const Column *theirs = table_column_at(input.remote->input->shape, i);
        Column *ours =
            design_column(home->writer, shape, theirs->name, local_type(home->writer, input.remote, theirs));
        ours->hidden = theirs->hidden;
        ours->holds_utc = travels_in_utc(home, input.remote, theirs) && ours->kind != KIND_ZONED
            && dialect_piece(home->dialect, "shift_zone") && !session_can(home, "times_are_text");
        /* Keys that differ there must not become one here. */
        if (kind_is_text(ours->kind))
            ours->collation = g_strdup(dialect_fact(home->dialect, "exact_collation"));
    }
    return input.remote && bind_input(home->writer, &input, error) ? writer_copy(home->writer, &input) : NULL;
}
