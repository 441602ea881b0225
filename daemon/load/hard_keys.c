#include "load/hard_keys.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "load/current_flag.h"
#include "load/handed_on.h"
#include "load/overwrites.h"
#include "load/sequenced.h"
#include "sqlgen/list.h"
#include "store/work.h"

/* What the keys that stay in SQL are like. */
typedef enum {
    REST_SIMPLE,         /* every key has one row, which touches only its current version */
    REST_REACHES_BACK,   /* every key has one row, whose overwritten values belong in all its versions */
    REST_BESIDE_REPEATS, /* other keys have several rows, and are hard */
    REST_IN_CHAINS,      /* keys have several rows, which are still to be chained */
    REST_CHAINED,        /* or which the join has chained */
} Rest;

static gboolean has_one_row_a_key(Rest rest)
{
    return rest == REST_SIMPLE || rest == REST_REACHES_BACK;
}

static const char *start_of_current(const Layout *layout, const char *old_from)
{
    return layout->plain ? "" : read_time(layout, layout->valid_from, old_from);
}

/* The rows whose join to the current version may have hidden another, or found none; and those that are the
 * first to touch a key since it was taken over, as its versions may overlap. */
static const char *in_doubt(const Layout *layout, const Past *past, Micros keeps_known_after)
{
    Writer *writer = layout->writer;
    Micros taken_over = past->state.target.taken_over;
    if (keeps_known_after == MICROS_MAX)
        return sql_word(writer, "always");
    SqlList reasons = sql_list(writer);
    sql_add(reasons, sql_word(writer, "without_version"));
    if (keeps_known_after != MICROS_MIN)
        sql_add(reasons,
                sql_piece(writer, "at_least", time_literal(layout, keeps_known_after), "w.happened"));
    if (taken_over != MICROS_MIN && !layout->plain)
        sql_add(reasons,
                sql_piece(writer, "not_known",
                          sql_piece(writer, "less", time_literal(layout, taken_over),
                                    start_of_current(layout, "w.old_from"))));
    return sql_any(reasons);
}

/* The timeline would give the version `d` the overwritten values of a row that only closes one, or a number
 * that it lacks. */
static const char *is_uneven(const Layout *layout)
{
    Writer *writer = layout->writer;
    SqlList ways = sql_list(writer);
    sql_add(ways,
            sql_piece(writer, "both", sql_word(writer, "only_changes"), overwritten_values_differ(layout)));
    if (layout->version_number)
        sql_add(ways,
                sql_piece(writer, "both", sql_word(writer, "overwriting"),
                          sql_piece(writer, "not", version_has_number(layout))));
    return sql_any(ways);
}

/* The closed version `d` ends no later than the current version of `w` starts. */
static const char *ends_in_time(const Layout *layout)
{
    Writer *writer = layout->writer;
    if (!layout->valid_from || !layout->valid_to)
        return sql_word(writer, "never");
    SqlList ways = sql_list(writer);
    /* This saves reading both. */
    if (dialect_can(writer_dialect(writer), "times_are_text") && !layout->job->target.valid_to.inclusive)
        sql_add(ways, sql_piece(writer, "equal", writer_value(writer, "d_to"), "w.old_from"));
    sql_add(ways,
            sql_piece(writer, "at_least", read_time(layout, layout->valid_from, "w.old_from"),
                      version_end(layout, "d")));
    return sql_any(ways);
}

/* The rows that the statement `name` picks, so that a key with many rows does not meet its many versions. */
static const char *few_of_each_key(Writer *writer, Rest rest, const char *name)
{
    return has_one_row_a_key(rest) ? writer_value(writer, "rows")
                                   : sql_format(writer, "(%s)", sql_inline(writer, sql_plain(writer, name)));
}

static Statement *search_statement(const Layout *layout, const Past *past, const Strategy *strategy,
                                   Rest rest, const char *name)
{
    Writer *writer = layout->writer;
    /* Virtuoso, which cannot chain, cannot compile this filter on the grouped rows either. */
    const char *dropped = rest == REST_BESIDE_REPEATS ? sql_word(writer, "never") : ends_in_time(layout);
    gboolean doubts_all = rest == REST_REACHES_BACK || rest == REST_BESIDE_REPEATS;
    gboolean skips_joined = has_one_row_a_key(rest) && surrogate_names_version(layout);
    Micros doubted_until = doubts_all ? MICROS_MAX
        : strategy->takes_census      ? MICROS_MIN
                                      : strategy->keeps_known_after;
    return sql_statement(
        writer, name, "unseen", sql_word(writer, skips_joined ? "not_the_joined_version" : "always"),
        "open_unseen", skips_joined ? "0" : "1", "dropped", dropped, "searched",
        target_for_keys_of(layout, writer_value(writer, "rows")), "keyed",
        few_of_each_key(writer, rest, rest == REST_BESIDE_REPEATS ? "lone_rows" : "first_rows"), "numbered",
        few_of_each_key(writer, rest, rest == REST_CHAINED ? "last_rows" : "first_rows"), "in_doubt",
        in_doubt(layout, past, doubted_until), "d_is_w", target_key_equals(layout, "d", "w"), "m_is_w",
        keys_equal(layout, "m", "w"), "differs", is_uneven(layout), "uneven",
        rest == REST_REACHES_BACK ? is_uneven(layout) : sql_word(writer, "never"), "ends_in_time",
        ends_in_time(layout), "start", start_of_current(layout, sql_piece(writer, "highest", "w.old_from")));
}

static gboolean has_overwriting_row(const Tally *tally, gboolean chained_in_join)
{
    return tally->types[ROW_OVERWRITTEN] || (tally->changed_untouched && !chained_in_join);
}

/* Whether a row may have values that belong in the older versions of its key. */
static gboolean may_reach_back(const Layout *layout, const Tally *tally, gboolean chained_in_join)
{
    return has_overwriting_row(tally, chained_in_join)
        || (tally->types[ROW_CHANGED]
            && (layout_any_field(layout, ROLE_OVERWRITE) || layout_any_field(layout, ROLE_LATEST)));
}

/* The statements that each add keys to WORK_HARD. */
static GPtrArray *list_searches(const Dimension *dim, const Tally *tally, const Past *past,
                                const Strategy *strategy, Rest rest)
{
    const Layout *layout = dim->layout;
    Session *session = dim->session;
    gboolean chained = rest == REST_CHAINED, to_chain = rest == REST_IN_CHAINS,
             undecided = tally->types[ROW_UNDECIDED] > 0;
    gboolean joined = !dim->job->sources && !strategy->resolves_all,
             has_past = joined && !past->target_is_empty;
    gboolean rereads = session_can(session, "rereads_work_tables"),
             overwrites_beside_repeats = session_needs(session,
                                                       (to_chain || rest == REST_BESIDE_REPEATS)
                                                           && may_reach_back(layout, tally, chained));
    const struct {
        const char *name;
        gboolean needed;
    } searches[] = {
        {"find_all_keys", strategy->resolves_all},
        {"find_unchained_keys", to_chain || (chained && (undecided || tally->bad.count))},
        {"find_crowded_keys",
         session_needs(session, rest == REST_BESIDE_REPEATS || (has_one_row_a_key(rest) && undecided))},
        {"find_changed_keys", !rereads && overwrites_beside_repeats},
        {"find_overwriting_keys",
         to_chain && (layout_any_field(layout, ROLE_OVERWRITE) || layout_any_field(layout, ROLE_FIXED))},
        {"find_uneven_keys", rereads && has_past && overwrites_beside_repeats},
        {"find_unusual_keys", has_past},
        {"find_remembered_keys", joined && past->memory},
    };
    GPtrArray *statements = g_ptr_array_new_with_free_func((GDestroyNotify)statement_free);
    for (size_t i = 0; i < G_N_ELEMENTS(searches); i++)
        if (searches[i].needed)
            g_ptr_array_add(statements, search_statement(layout, past, strategy, rest, searches[i].name));
    Statement *of_previous =
        has_past && session_needs(session, tally->types[ROW_CHANGED] || has_overwriting_row(tally, chained))
        ? find_wrong_previous(layout)
        : NULL;
    if (of_previous)
        g_ptr_array_add(statements, of_previous);
    if (joined && layout_is_sequenced(layout) && (chained || to_chain))
        g_ptr_array_add(statements, find_keys_out_of_sequence(layout));
    if (joined && layout_is_sequenced(layout) && past->memory)
        g_ptr_array_add(statements, find_stale_keys(layout, past, has_one_row_a_key(rest)));
    return statements;
}

/* Takes the statements out of the array. A key may count more than once. */
static gboolean send_searches(const Dimension *dim, GPtrArray *statements, gint64 *found, GError **error)
{
    gboolean sent = !statements->len || work_begin(dim, WORK_HARD, error);
    for (gint64 rows = 0; sent && statements->len; *found += rows)
        sent = session_write(dim->session, g_ptr_array_steal_index(statements, 0), &rows, error);
    return sent;
}

gboolean find_hard_keys(const ChangeSet *classified, const Past *past, const Strategy *strategy,
                        HardKeys *found, GError **error)
{
    const Dimension *dim = strategy->joins_by_flag ? joined_by_flag(classified->dim) : classified->dim;
    const Tally *tally = &classified->tally;
    gboolean is_chained = strategy->chains_in_join && !session_rehearses(dim->session);
    gint64 distinct = tally->all.count;
    *found = (HardKeys){0};
    if (!tally->all.count)
        return TRUE;
    if (!is_chained
        && !session_number(dim->session,
                           sql_statement(dim->writer, "count_distinct", "source", work_table(dim, WORK_ROWS),
                                         "grouped", writer_value(dim->writer, "key")),
                           &distinct, error))
        return FALSE;
    gboolean rows_repeat = distinct < tally->all.count;
    found->rest_overwrites = strategy->overwrites
        && session_needs(dim->session,
                         has_overwriting_row(tally, is_chained)
                             && (!rows_repeat || session_can(dim->session, "rereads_work_tables")));
    found->rest_is_chained = rows_repeat && strategy->chains;
    Rest rest = is_chained                          ? REST_CHAINED
        : found->rest_is_chained                    ? REST_IN_CHAINS
        : rows_repeat                               ? REST_BESIDE_REPEATS
        : may_reach_back(dim->layout, tally, FALSE) ? REST_REACHES_BACK
                                                    : REST_SIMPLE;
    g_autoptr(GPtrArray) statements = list_searches(dim, tally, past, strategy, rest);
    if (!send_searches(dim, statements, &found->count, error))
        return FALSE;
    return !session_needs(dim->session, found->count || found->rest_is_chained || found->rest_overwrites)
        || (work_begin(dim, WORK_KEYS, error)
            && session_write(dim->session, sql_plain(dim->writer, "number_keys"), &found->count, error)
            && work_analyze(dim, WORK_KEYS, found->count, error));
}
