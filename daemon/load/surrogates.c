#include "load/surrogates.h"

#include "load/strategy.h"
#include "session/pages.h"
#include "sqlgen/joined.h"
#include "store/work.h"

gboolean raise_last_key(const Dimension *dim, gint64 *last_key, GError **error)
{
    gint64 highest = 0;
    gboolean read = dim->layout->surrogate != SURROGATE_COUNTED
        || session_number(dim->session, sql_plain(dim->writer, "highest_key"), &highest, error);
    *last_key = MAX(highest, *last_key);
    return read;
}

static Statement *count_up(const Layout *layout, gint64 offset)
{
    Writer *writer = layout->writer;
    Joined count =
        joined_to(writer, sql_statement(writer, "count_up", "offset", number_text(offset).text),
                  writer_value(writer, "change_set"), sql_piece(writer, "equal", "d.n", "c.listed"));
    joined_set(&count, "new_key", "c.new_key");
    return joined_update(&count);
}

const Dimension *count_keys_up(const ChangeSet *changes, gint64 *last_key, GError **error)
{
    const Dimension *dim = changes->dim;
    RowSet inserted = rows_inserting(&changes->tally);
    Range numbers = inserted.range;
    if (dim->layout->surrogate != SURROGATE_COUNTED
        || !(inserted.count || changes->tally.touch[TOUCH_REMOVE].count))
        return dim;
    /* Changes that are numbered without a gap need no numbering of their own. */
    gboolean has_gaps = session_needs(
        dim->session, inserted.count != numbers.last - numbers.first + 1 || !takes_shortcuts(dim->layout));
    if (!raise_last_key(dim, last_key, error)
        || (has_gaps
            && !(work_begin(dim, WORK_NUMBERS, error)
                 && session_do(dim->session, sql_plain(dim->writer, "number_new_versions"), error)
                 && session_range(dim->session, work_table(dim, WORK_NUMBERS), &numbers, error))))
        return NULL;
    gint64 offset = *last_key + 1 - numbers.first;
    *last_key = offset + numbers.last;
    if (!has_gaps)
        return dimension_with(dim, "new_key",
                              sql_format(dim->writer, "(c.n + (%" G_GINT64_FORMAT "))", offset));
    return session_do(dim->session, count_up(dim->layout, offset), error) ? dim : NULL;
}
