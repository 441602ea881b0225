#include "load/classify.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/notes.h"
#include "layout/tables.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "load/chains.h"
#include "load/handed_on.h"
#include "load/missing.h"
#include "load/overwrites.h"
#include "load/scan_order.h"
#include "sqlgen/list.h"
#include "store/work.h"

/* Whether a changed row can close a version and open the next with no look at the rest of its key. */
static gboolean changes_stay_local(const Layout *layout)
{
    /* find_hard_keys makes sure that the older versions have the overwritten values already. */
    return !layout->plain && (!layout_any_field(layout, ROLE_OVERWRITE) || takes_shortcuts(layout));
}

static const char *type_of_matched_row(const Layout *layout, const Join *join)
{
    const Past *past = join->past;
    Writer *writer = layout->writer;
    const char *start = writer_value(writer, "d_start");
    SqlList usual = sql_list(writer), unchanged = sql_list(writer), later = sql_list(writer);
    sql_add(usual, version_is_real(layout));
    sql_add(usual, fills_nothing(layout, past));
    sql_add(unchanged, is_row(layout));
    sql_add(unchanged, values_agree(layout, past, "d", TRUE, TRUE));
    if (layout->feed == FEED_DATED && !layout->plain)
        sql_add(unchanged,
                layout->partial ? sql_piece(writer, "less", start, row_tick(layout))
                                : sql_piece(writer, "at_least", "s.happened", start));
    sql_add(unchanged, adds_no_word(layout, past));
    /* A plain table tells no times, so find_hard_keys asks what is remembered. */
    sql_add(later, layout->plain ? NULL : sql_piece(writer, "less", start, row_tick(layout)));
    sql_add(later, version_has_number(layout));
    SqlList changed = sql_list(writer);
    const char *never = sql_word(writer, "never");
    gboolean opens_next = knows_next_version(layout, past), overwrites = join->strategy.overwrites;
    sql_add(changed,
            opens_next && changes_stay_local(layout) ? values_agree(layout, past, "d", FALSE, TRUE) : never);
    sql_add(changed, latest_values_stay(layout));
    /* A row that adds a word is not unchanged, but may still agree in all that is tracked. */
    if (adds_no_word(layout, past))
        sql_add(changed, sql_piece(writer, "not", values_agree(layout, past, "d", TRUE, FALSE)));
    /* A version need not show the last carried value. */
    for (guint i = 0; i < layout->fields->len; i++)
        if (FIELD_AT(layout, i)->role == ROLE_CARRY && FIELD_AT(layout, i)->silence)
            sql_add(changed, sql_piece(writer, "not", is_silent_on(layout, "s", FIELD_AT(layout, i))));
    return sql_inline(
        writer,
        sql_statement(writer, "row_type", "usual", sql_all(usual), "unchanged", sql_all(unchanged), "later",
                      sql_all(later), "deleted", sql_number(writer, type_of_delete(layout)), "changed",
                      sql_all(changed), "overwritten",
                      overwrites ? values_agree(layout, past, "d", TRUE, FALSE) : never, "throughout",
                      overwrites && opens_next ? sql_word(writer, "always") : never));
}

static const char *known_and_dropped(const Layout *layout, const Join *join)
{
    SqlList terms = sql_list(layout->writer);
    sql_add(terms, row_is_not_after(layout, join->strategy.keeps_known_after));
    sql_add(terms, shown_by_current(layout, join->past));
    return sql_all(terms);
}

/* Dated rows of a key can conflict only if their times are equal. */
static const char *repeat_time(const Layout *layout)
{
    return layout->feed == FEED_DATED ? "s.happened" : writer_value(layout->writer, "run_at");
}

static Statement *on_repeats(const Layout *layout, const Staged *staged, const char *name)
{
    SqlList grouped = sql_list(layout->writer);
    sql_add(grouped, key_columns(layout, "s"));
    sql_add(grouped, layout->feed == FEED_DATED ? "s.happened" : NULL);
    return sql_statement(layout->writer, name, "source", staged->rows, "s_key", key_columns(layout, "s"),
                         "time", repeat_time(layout), "grouped", sql_commas(grouped));
}

gboolean find_repeats(const Dimension *dim, const Staged *staged, gint64 rows, gboolean *any, GError **error)
{
    gint64 distinct = 0, found = 0;
    gboolean searched =
        session_number(dim->session, on_repeats(dim->layout, staged, "count_distinct"), &distinct, error)
        && (!session_needs(dim->session, distinct < rows)
            || (work_begin(dim, WORK_REPEATS, error)
                && session_write(dim->session, on_repeats(dim->layout, staged, "find_repeats"), &found, error)
                && work_analyze(dim, WORK_REPEATS, found, error)));
    *any = session_needs(dim->session, found > 0);
    return searched;
}

gboolean find_kept_repeats(const Dimension *dim, const Staged *staged, gboolean *any, GError **error)
{
    const Layout *layout = dim->layout;
    gint64 found = 0;
    gboolean searched = work_begin(dim, WORK_REPEATS, error)
        && session_write(dim->session,
                         sql_statement(dim->writer, "find_kept_repeats", "source", staged->lazy_rows, "s_key",
                                       key_columns(layout, "s"), "time", repeat_time(layout), "same_key",
                                       keys_equal(layout, "w", "s")),
                         &found, error)
        && work_analyze(dim, WORK_REPEATS, found, error);
    *any = found > 0;
    return searched;
}

static const char *worth_remembering(const Layout *layout)
{
    Writer *writer = layout->writer;
    Micros first = first_start(layout);
    const char *anchors = first == MICROS_MAX
        ? sql_word(writer, "never")
        : sql_piece(writer, "less", time_literal(layout, first), "w.tick");
    const char *remembers = layout->feed != FEED_DATED ? "never"
        : layout->plain || layout_is_ordered(layout)   ? "always"
                                                       : "not_shown";
    SqlList reasons = sql_list(writer);
    sql_add(reasons, sql_word(writer, remembers));
    if (layout->feed == FEED_DATED && overwrites_any_field(layout))
        sql_add(reasons, sql_word(writer, "only_overwrites"));
    sql_add(reasons, layout->second_pass ? sql_piece(writer, "not", in_only_pass(layout, "w")) : NULL);
    return sql_inline(
        writer,
        sql_statement(writer, "worth_remembering", "anchors", anchors, "remembers", sql_any(reasons)));
}

static const char *start_of_new_version(const Layout *layout)
{
    Micros first = first_start(layout);
    return stored_start(layout,
                        first == MICROS_MAX
                            ? "w.tick"
                            : sql_piece(layout->writer, "first_or_tick", time_literal(layout, first)));
}

const char *classified_values(const Layout *layout, const Join *join)
{
    Writer *writer = layout->writer;
    gboolean joined = join && !join->past->target_is_empty;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        const char *value =
            work_column(writer, "s", field->role == ROLE_LATEST ? field->follows->column : field->column);
        const char *held =
            joined && !join->strategy.timeline_only ? handed_on(layout, join->past, field) : NULL;
        if (joined && field->silence)
            value = sql_piece(writer, "choose", is_silent_on(layout, "s", field),
                              target_column(layout, "d", field->column), value);
        sql_add(values,
                sql_piece(writer, "as", held ? held : value, work_column(writer, NULL, field->column)));
    }
    for (guint i = 0; i < layout->notes->len; i++)
        sql_add(values, order_column(writer, "s", NOTE_AT(layout, i)->column));
    return sql_commas(values);
}

static const char *of_current(const Layout *layout, const Past *past, const Column *column)
{
    return past->target_is_empty ? null_like(layout->writer, column) : target_column(layout, "d", column);
}

/* With statistics from when each key had one version, the engine would look through all that it has by now.
 */
static const char *index_for_lookups(const Layout *layout, const Strategy *strategy)
{
    gboolean ends_in_null = !layout->job->target.valid_to.open.set && layout->until == MICROS_MAX;
    return ends_in_null && !strategy->reads_target_whole && takes_shortcuts(layout) ? index_of_current(layout)
                                                                                    : NULL;
}

static const char *join_current(const Layout *layout, const Strategy *strategy)
{
    Writer *writer = layout->writer;
    const char *index =
        strategy->current_index ? strategy->current_index : index_for_lookups(layout, strategy);
    const char *hint =
        index ? sql_piece(writer, "range_hint", sql_name(writer, index)) : writer_value(writer, "scan");
    const char *is_open = version_is_current(layout);
    if (strategy->current_index)
        is_open = sql_piece(writer, "as_range", is_open, writer_value(writer, "d_to"));
    return sql_inline(writer,
                      sql_statement(writer, "join_current", "scan", hint, "d_is_open", is_open, "same_key",
                                    target_key_equals(layout, "d", "s")));
}

static gboolean drops_remembered(const Layout *layout, const Join *join)
{
    return join->past->memory && !join->strategy.timeline_only && layout->feed == FEED_DATED;
}

/* A dated source has been counted by the time that its repeats are kept. */
static gboolean counts_source(const Layout *layout, const Join *join)
{
    return join->strategy.counts_in_join && !(join->keeps_repeats && layout->feed == FEED_DATED);
}

/* Joins to what shows that a row is known already, and the condition that it is not. */
static const char *joins_and_filter(const Layout *layout, const Join *join, const char **matters)
{
    Writer *writer = layout->writer;
    SqlList joins = sql_list(writer), unknown = sql_list(writer), reasons = sql_list(writer);
    if (!join->past->target_is_empty)
        sql_add(joins, join_current(layout, &join->strategy));
    if (join->strategy.keeps_known_after != MICROS_MIN)
        sql_add(unknown, sql_piece(writer, "not_known", known_and_dropped(layout, join)));
    if (join->strategy.drops_old_rows) {
        sql_add(joins,
                sql_inline(writer, sql_statement(writer, "join_closed", "shown", shown_by_closed(layout))));
        sql_add(unknown,
                sql_piece(writer, "is_null", sql_member(writer, "v", FIELD_AT(layout, 0)->column->name)));
    }
    if (drops_remembered(layout, join) && !counts_source(layout, join)) {
        sql_add(joins, join_memory(layout, join->past));
        sql_add(unknown, sql_word(writer, "not_remembered"));
    }
    sql_add(reasons, sql_all(unknown));
    if (join->keeps_repeats) {
        sql_add(joins,
                sql_inline(writer,
                           sql_statement(writer, "join_repeats", "same_key", keys_equal(layout, "t", "s"),
                                         "time", repeat_time(layout))));
        sql_add(reasons, sql_piece(writer, "is_not_null", "t.n"));
    }
    *matters =
        counts_source(layout, join) ? sql_piece(writer, "counting", sql_any(reasons)) : sql_any(reasons);
    return sql_join(joins, "\n");
}

static const char *classified_rows(const Layout *layout, const Join *join)
{
    Writer *writer = layout->writer;
    const Past *past = join->past;
    const char *matters, *joins = joins_and_filter(layout, join, &matters),
                         *never = sql_word(writer, "never");
    return sql_inline(
        writer,
        sql_statement(writer, "classified_rows", "named_first",
                      join->strategy.reads_target_whole ? columns_in_scan_order(layout) : "", "known",
                      join->strategy.keeps_known_after != MICROS_MAX ? shown_by_current(layout, past) : never,
                      "found", past->target_is_empty ? never : has_version(layout), "matched_type",
                      past->target_is_empty ? "0" : type_of_matched_row(layout, join), "time",
                      INPUT_AT(layout, 0)->time ? "s.happened" : writer_value(writer, "run_at"), "tick",
                      row_tick(layout), "old_key", of_current(layout, past, layout->surrogate_key),
                      "old_from", of_current(layout, past, layout->valid_from), "old_to",
                      of_current(layout, past, layout->valid_to), "old_number",
                      of_current(layout, past, layout->version_number), "values",
                      classified_values(layout, join), "source",
                      join->strategy.filters_early && !join->keeps_repeats && !past->state.target.fills
                          ? rows_not_shown(layout, join->strategy.sorts_source)
                          : join->staged->rows,
                      "joins", joins, "matters", matters));
}

gboolean classify_rows(const Dimension *dim, const Join *join, gint64 *read, GError **error)
{
    Session *session = dim->session;
    gboolean whole = join->strategy.reads_target_whole, counts = counts_source(dim->layout, join);
    const Layout *layout = layout_with(dim->layout, "scan", whole ? sql_word(dim->writer, "scan_hint") : "");
    Writer *writer = layout->writer;
    const char *classified = classified_rows(layout, join);
    gboolean in_parallel = whole && sql_has(writer, "classify_in_parallel");
    gboolean widens = join->strategy.widens_buffer && sql_has(writer, "widen_join_buffer");
    const char *found = in_parallel ? sql_word(writer, "found_rows") : sql_format(writer, "(%s)", classified);
    if (counts && drops_remembered(layout, join))
        found = sql_piece(writer, "unless_remembered", found,
                          join_memory(layout_with(layout, "scan", ""), join->past));
    writer_define(writer, "remember", worth_remembering(layout));
    writer_define(writer, "new_from", start_of_new_version(layout));
    return (!counts || session_do(session, sql_plain(writer, "start_counting"), error))
        && (!widens || session_do(session, sql_plain(writer, "widen_join_buffer"), error))
        && (!in_parallel
            || session_do(session, sql_statement(writer, "classify_in_parallel", "classified", classified),
                          error))
        && (!session_needs(session, !join->strategy.chains_in_join)
            || session_do(session,
                          sql_statement(writer, "classify", "classified", found, "order",
                                        join->strategy.overwrites ? sql_word(writer, "opening_last") : ""),
                          error))
        && (!join->strategy.chains_in_join || session_do(session, classify_chains(layout, found), error))
        && (!widens || session_do(session, sql_plain(writer, "narrow_join_buffer"), error))
        && (!counts || session_number(session, sql_plain(writer, "read_count"), read, error));
}
