#include "source/marks.h"

#include "layout/keys.h"
#include "layout/times.h"
#include "source/convert.h"
#include "sqlgen/joined.h"
#include "store/work.h"

gboolean may_need_marks(const Layout *layout)
{
    return layout->feed == FEED_UNDATED && INPUT_AT(layout, 0)->watermark && !layout_is_sequenced(layout);
}

static const char *is_unmarked(const Layout *layout)
{
    const Input *input = INPUT_AT(layout, 0);
    return sql_piece(layout->writer, "is_null", raw_column(layout->writer, "r", input, input->watermark));
}

gboolean has_unmarked_rows(const Dimension *dim, gboolean *any, GError **error)
{
    const Input *input = INPUT_AT(dim->layout, 0);
    return session_has_row(
        dim->session, work_table(dim, WORK_RAW),
        sql_piece(dim->writer, "is_null", raw_column(dim->writer, "d", input, input->watermark)), any, error);
}

/* Until the first NULL, every version that the job wrote came from a row with a value. */
static const char *is_own_version(const Layout *layout, const State *state)
{
    Writer *writer = layout->writer;
    if (state->progress.keeps_marks || !state->progress.read_as || !layout->target->exists)
        return NULL;
    return state->target.taken_over == MICROS_MIN
        ? sql_word(writer, "always")
        : sql_piece(writer, "less", time_literal(layout, state->target.taken_over),
                    writer_value(writer, "d_start"));
}

gboolean hide_unmarked_rows(const Dimension *dim, const State *state, gint64 *hidden, GError **error)
{
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    const char *own = is_own_version(layout, state);
    const char *is_marked = own
        ? sql_piece(writer, "key_has_version", target_key_equals(layout, "d", "s"), own)
        : sql_piece(writer, "key_is_marked", keys_equal(layout, "m", "s"));

    *hidden = 0;
    if (!own && !session_needs(dim->session, state->progress.keeps_marks))
        return TRUE;
    if (!list_raw_rows(dim, INPUT_AT(layout, 0), is_unmarked(layout), is_marked, hidden, error))
        return FALSE;
    Joined hide = joined_to(writer, sql_plain(writer, "hide_raw_rows"), work_table(dim, WORK_RAW),
                            sql_piece(writer, "equal", "d.n", "c.listed"));
    joined_set(&hide, "part", "-1");
    return session_do(dim->session, joined_update(&hide), error);
}

gboolean add_marks(const Dimension *dim, const State *state, GError **error)
{
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    const char *own = is_own_version(layout, state);
    const char *marked =
        converted_rows(layout, INPUT_AT(layout, 0), sql_piece(writer, "not", is_unmarked(layout)));
    return (state->progress.keeps_marks || session_do(dim->session, sql_plain(writer, "drop_marks"), error))
        && (!own || session_do(dim->session, sql_statement(writer, "mark_versions", "own", own), error))
        && session_do(dim->session,
                      sql_statement(writer, "mark_rows", "source", marked, "s_key", key_columns(layout, "s"),
                                    "same_key", keys_equal(layout, "m", "s")),
                      error);
}
