#include "load/make_room.h"

#include "layout/keys.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "load/batches.h"
#include "sqlgen/joined.h"

static const char *of_row(Writer *writer, const char *owner, const char *column)
{
    return owner ? sql_format(writer, "%s.%s", owner, column) : column;
}

static const char *later_start(const Layout *layout, const Rewrite *rewrite, const char *owner)
{
    Writer *writer = layout->writer;
    const char *held = of_row(writer, owner, rewrite->from),
               *wanted = of_row(writer, owner, rewrite->new_from);
    return sql_piece(writer, "choose",
                     sql_piece(writer, "less", read_time(layout, layout->valid_from, held),
                               read_time(layout, layout->valid_from, wanted)),
                     wanted, held);
}

static const char *earlier_end(const Layout *layout, const Rewrite *rewrite, const char *owner)
{
    Writer *writer = layout->writer;
    const char *held = of_row(writer, owner, rewrite->to), *wanted = of_row(writer, owner, rewrite->new_to);
    SqlList reasons = sql_list(writer);
    sql_add(reasons, end_is_open(layout, held));
    sql_add(reasons,
            sql_piece(writer, "less", read_time(layout, layout->valid_to, wanted),
                      read_time(layout, layout->valid_to, held)));
    return sql_piece(writer, "choose", sql_any(reasons), wanted, held);
}

static Joined to_versions(const Layout *layout, const Rewrite *rewrite, const char *name, const char *match,
                          Range range)
{
    Writer *writer = layout->writer;
    Joined write = joined_to(
        writer,
        sql_statement(writer, name, "table", rewrite->table, "which", rewrite->which, RANGE_BOUNDS(range)),
        writer_value(writer, "target"), match);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        if (column->updates_itself && column != layout->valid_from && column != layout->valid_to)
            joined_set(&write, sql_name(writer, column->name), target_column(layout, "d", column));
    }
    return write;
}

static Statement *shrink_batch(const Layout *layout, gconstpointer data, Range range)
{
    Writer *writer = layout->writer;
    const Rewrite *rewrite = data;
    const FlagColumn *flag = &layout->current;
    Joined write = to_versions(layout, rewrite, "shrink_versions", rewrite->match, range);
    joined_set(&write, sql_name(writer, layout->valid_from->name), later_start(layout, rewrite, "c"));
    joined_set(&write, sql_name(writer, layout->valid_to->name), earlier_end(layout, rewrite, "c"));
    if (flag->column && rewrite->will_be_current)
        joined_set(&write, sql_name(writer, flag->column->name),
                   sql_piece(writer, "choose", rewrite->will_be_current,
                             target_column(layout, "d", flag->column), flag->no));
    return joined_update(&write);
}

gboolean shrink_versions(const Dimension *dim, const Rewrite *rewrite, RowSet rows, GError **error)
{
    const Layout *layout = dim->layout;
    gint64 written;
    return layout->plain
        || (in_batches(dim, "making room", rows, dim->job->batch_rows, shrink_batch, rewrite, &written, error)
            && session_do(dim->session,
                          sql_statement(dim->writer, "note_shrunk", "table", rewrite->table, "which",
                                        rewrite->which, "from", rewrite->from, "to", rewrite->to, "start",
                                        later_start(layout, rewrite, NULL), "end",
                                        earlier_end(layout, rewrite, NULL)),
                          error));
}

static Statement *park_batch(const Layout *layout, gconstpointer data, Range range)
{
    Writer *writer = layout->writer;
    const Rewrite *rewrite = data;
    const char *number = target_column(layout, "d", layout->version_number);
    const char *moves = sql_piece(writer, "differs", number, of_row(writer, "c", rewrite->new_number));
    Joined write =
        to_versions(layout, rewrite, "park_numbers", sql_piece(writer, "both", rewrite->match, moves), range);
    joined_set(&write, sql_name(writer, layout->version_number->name),
               sql_piece(writer, "plus", number, writer_value(writer, "offset")));
    return joined_update(&write);
}

gboolean park_numbers(const Dimension *dim, const Rewrite *rewrite, RowSet rows, GError **error)
{
    const Layout *layout = dim->layout;
    gint64 highest = 0, written;
    if (!rows.count || !layout->version_number
        || !table_restricts(layout->target, layout->version_number, NULL))
        return TRUE;
    return session_number(dim->session,
                          sql_statement(dim->writer, "highest_number", "table", rewrite->table, "which",
                                        rewrite->which, "same_key", target_key_equals(layout, "d", "c"),
                                        "held", target_column(layout, "d", layout->version_number), "wanted",
                                        of_row(dim->writer, "c", rewrite->new_number)),
                          &highest, error)
        && in_batches(dimension_with(dim, "offset", number_text(highest + 1).text), "making room", rows,
                      dim->job->batch_rows, park_batch, rewrite, &written, error);
}
