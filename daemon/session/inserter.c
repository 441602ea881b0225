#include "session/inserter.h"

enum { MOST_BYTES = 512 << 10 };

static const RowSpelling as_values = {"insert_values", "(", "),(", ")", "(NULL)", "NULL"};
const RowSpelling as_records = {"insert_records", "'{\"(", ")\",\"(", ")\"}'", "NULL", ""};

void inserter_init(Inserter *inserter, Session *session, const char *table, const char *names)
{
    const char *most = dialect_fact(session->dialect, "rows_in_values");
    *inserter = (Inserter){
        session, &as_values, table, names, g_string_new(NULL), 0, most ? g_ascii_strtoll(most, NULL, 10) : 1,
        NULL};
}

void inserter_try_records(Inserter *inserter)
{
    if (!sql_has(inserter->session->writer, as_records.statement)
        || dialect_forbids_shortcuts(inserter->session->dialect))
        return;
    inserter->spelling = &as_records;
    inserter->most = G_MAXINT64;
}

void inserter_begin_row(Inserter *inserter)
{
    g_string_append(inserter->values,
                    inserter->held ? inserter->spelling->between : inserter->spelling->first);
}

static void send_held(Inserter *inserter)
{
    const RowSpelling *spelling = inserter->spelling;
    g_string_append(inserter->values, inserter->held ? spelling->last : spelling->no_rows);
    if (session_needs(inserter->session, inserter->held > 0) && !inserter->error)
        session_do(inserter->session,
                   sql_statement(inserter->session->writer, spelling->statement, "table", inserter->table,
                                 "names", inserter->names, "rows", inserter->values->str),
                   &inserter->error);
    g_string_truncate(inserter->values, 0);
    inserter->held = 0;
}

void inserter_end_row(Inserter *inserter)
{
    if (++inserter->held >= inserter->most || inserter->values->len >= MOST_BYTES)
        send_held(inserter);
}

gboolean inserter_flush(Inserter *inserter, GError **error)
{
    send_held(inserter);
    if (inserter->error)
        g_propagate_error(error, g_error_copy(inserter->error));
    return !inserter->error;
}

void inserter_clear(Inserter *inserter)
{
    if (inserter->values)
        g_string_free(inserter->values, TRUE);
    g_clear_error(&inserter->error);
}
