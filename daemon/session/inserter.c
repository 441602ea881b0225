#include "session/inserter.h"

enum { MOST_BYTES = 512 << 10 };

void inserter_init(Inserter *inserter, Session *session, const char *table, const char *names)
{
    const char *most = dialect_fact(session->dialect, "rows_in_values");
    *inserter = (Inserter){
        session, table, names, g_string_new(NULL), 0, most ? g_ascii_strtoll(most, NULL, 10) : 1, NULL};
}

void inserter_begin_row(Inserter *inserter)
{
    g_string_append(inserter->values, inserter->held ? ",(" : "(");
}

static void send_held(Inserter *inserter)
{
    if (session_needs(inserter->session, inserter->held > 0) && !inserter->error)
        session_do(inserter->session,
                   sql_statement(inserter->session->writer, "insert_values", "table", inserter->table,
                                 "names", inserter->names, "rows",
                                 inserter->held ? inserter->values->str : "(NULL)"),
                   &inserter->error);
    g_string_truncate(inserter->values, 0);
    inserter->held = 0;
}

void inserter_end_row(Inserter *inserter)
{
    g_string_append_c(inserter->values, ')');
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
