#include "load/memory.h"

#include "layout/keys.h"
#include "sqlgen/joined.h"

static Statement *remember(const Layout *layout)
{
    const Table *memory = design_table(layout, "memory");
    SqlList names = sql_list(layout->writer);
    for (guint i = 0; i < memory->columns->len; i++)
        sql_add(names, sql_name(layout->writer, table_column_at(memory, i)->name));
    return sql_statement(layout->writer, "remember", "names", sql_commas(names));
}

static Statement *drop_from_memory(const Layout *layout, Statement *rows, const char *match)
{
    Joined drop = joined_to(layout->writer, rows, writer_value(layout->writer, "memory"), match);
    joined_set(&drop, "dropped_step", writer_value(layout->writer, "step"));
    return joined_update(&drop);
}

static Statement *forget(const Layout *layout)
{
    return drop_from_memory(layout, sql_plain(layout->writer, "forget"),
                            sql_piece(layout->writer, "equal", "d.n", "c.source_row"));
}

static Statement *prune_memory(const Layout *layout)
{
    Writer *writer = layout->writer;
    const char *oldest =
        sql_piece(writer, "add_microseconds", "c.newest", sql_number(writer, -layout->job->late_window));
    Statement *prune =
        drop_from_memory(layout, sql_plain(writer, "prune_memory"),
                         sql_piece(writer, "past_window", keys_equal(layout, "d", "c"), oldest));
    Joined unborn = joined_to(writer, sql_plain(writer, "prune_memory"), writer_value(writer, "memory"),
                              sql_piece(writer, "added_and_dropped", keys_equal(layout, "d", "c")));
    return statement_append(prune, joined_delete(&unborn));
}

gboolean write_memory(const ChangeSet *changes, const Past *past, gboolean *drops, GError **error)
{
    const Layout *layout = changes->dim->layout;
    Session *session = changes->dim->session;
    const Tally *tally = &changes->tally;
    gboolean adds = tally->remember[REMEMBER_ROW].count || tally->remember[REMEMBER_ANCHOR].count;
    gboolean prunes = layout->inputs->len && layout->feed == FEED_DATED && !layout->partial
        && layout->job->late_window >= 0 && tally->all.count && (adds || past->memory);
    *drops = prunes || tally->remember[REMEMBER_FORGET].count;
    return (!tally->remember[REMEMBER_FORGET].count || session_do(session, forget(layout), error))
        && (!adds || session_do(session, remember(layout), error))
        && (!prunes || session_do(session, prune_memory(layout), error));
}
