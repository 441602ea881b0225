#include "load/compare.h"

#include "load/answers.h"
#include "load/census.h"
#include "load/classify.h"
#include "load/current_flag.h"
#include "load/events.h"
#include "load/first_load.h"
#include "load/hard_keys.h"
#include "load/join_buffer.h"
#include "load/missing.h"
#include "load/overwrites.h"
#include "load/refusals.h"
#include "load/rejects.h"
#include "load/sizes.h"
#include "source/sift.h"
#include "store/work.h"

/* Keys with a row that is at odds with what is known of its time. A row that classify dropped may make that
 * one bad, so the refusal of such a key waits for the search for repeats. */
typedef struct {
    gboolean any;
    gint64 refused_key; /* in WORK_KEYS */
    Outcome refused;
} Contests;

typedef struct {
    const Dimension *dim;
    Grouping grouping;
    gint64 changed_keys, stale;
    const GPtrArray *empty_sources; /* of Input */
    const Input *missed_source;
    Contests contests;
} Resolving;

static gboolean resolve_key(gint64 key, const Item *items, guint count, const Sink *sink, gpointer data,
                            GError **error)
{
    Resolving *resolving = data;
    Outcome outcome = timeline_resolve(&resolving->grouping.rules, items, count, sink);
    resolving->changed_keys += outcome.changed;
    resolving->stale += outcome.stale;
    resolving->contests.any |= outcome.contests_known;
    if (outcome.refusal && outcome.contests_known && !resolving->contests.refused.refusal)
        resolving->contests = (Contests){TRUE, key, outcome};
    for (guint i = 0; !resolving->missed_source && i < resolving->empty_sources->len; i++) {
        const Input *input = resolving->empty_sources->pdata[i];
        if (timeline_leans_on(&resolving->grouping.rules, items, count, input->part))
            resolving->missed_source = input;
    }
    return !outcome.refusal || outcome.contests_known || refuse_key(resolving->dim, key, &outcome, error);
}

static gboolean limits_changes(const Job *job)
{
    for (guint i = 0; job_source_at(job, i); i++)
        if (job_source_at(job, i)->max_changes.set)
            return TRUE;
    return job->max_changes.set;
}

static gboolean resolve_hard_keys(const Dimension *dim, const Join *join, const GPtrArray *empty_sources,
                                  ChangeSet *changes, Contests *contests, GError **error)
{
    HardKeys hard;
    gint64 last_easy = changes->tally.all.range.last, easy = 0;
    /* Of a chain, only the first change closes a version. */
    changes->changed_keys = join->strategy.chains_in_join
        ? changes->tally.touch[TOUCH_CLOSE].count - changes->tally.types[ROW_DELETED]
        : changes->tally.types[ROW_CHANGED];
    if (!find_hard_keys(changes, join->past, &join->strategy, &hard, error))
        return FALSE;
    gboolean any_hard = session_needs(dim->session, hard.count > 0);
    if (!any_hard && !hard.rest_is_chained && !hard.rest_overwrites)
        return TRUE;
    if (!any_hard && !hard.rest_is_chained && session_can(dim->session, "rereads_work_tables")) {
        changes->reshaping = (Reshaping){.only_overwrites = !changes->tally.changed_untouched,
                                         .keeps_flags = join->strategy.joins_by_flag};
        return overwrite_in_place(dim, join->past, changes, error);
    }
    Resolving resolving = {dim,
                           rules_for(dim->layout, &join->past->state.target, join->staged, join->renumbers),
                           .empty_sources = empty_sources};
    gboolean resolved = (!any_hard || gather_events(dim, join->past, error))
        && collect_answers(dim, &resolving.grouping,
                           (EasyRows){last_easy, hard.rest_is_chained, hard.rest_overwrites, join->past},
                           any_hard ? resolve_key : NULL, &resolving, changes, error)
        && (dim->job->sources || !limits_changes(dim->job)
            || session_number(
                dim->session,
                sql_statement(dim->writer, "count_easy_changes", "last", number_text(last_easy).text), &easy,
                error));
    changes->changed_keys = resolving.changed_keys + easy;
    changes->missed_source = resolving.missed_source;
    changes->stale += resolving.stale;
    *contests = resolving.contests;
    return resolved;
}

static gboolean read_newest_row(ChangeSet *changes, GError **error)
{
    Writer *writer = changes->dim->writer;
    Moment newest = {.micros = MICROS_MIN};
    const char *text = sql_piece(writer, "time_text", sql_piece(writer, "highest", "happened"));
    gboolean read = changes->dim->layout->feed != FEED_DATED || !changes->tally.all.count
        || session_time(changes->dim->session, sql_statement(writer, "newest_row", "text", text), &newest,
                        error);
    changes->newest_row = newest.micros;
    return read;
}

static gboolean read_intervals(const Dimension *dim, GPtrArray *empty_sources, GError **error)
{
    for (guint i = 0; i < dim->layout->inputs->len; i++) {
        gint64 rows;
        if (!convert_input(dim, INPUT_AT(dim->layout, i), &rows, error))
            return FALSE;
        if (!rows)
            g_ptr_array_add(empty_sources, dim->layout->inputs->pdata[i]);
    }
    return TRUE;
}

/* Rows without dates conflict with any other of their key. Where the job orders them, they are sure to
 * repeat. */
static gboolean classify_undated(const Dimension *dim, Join *join, gint64 *read, GError **error)
{
    gboolean expects_repeats =
        dim->layout->order_count || !takes_shortcuts(dim->layout) || !key_can_be_hashed(dim->layout);
    if (session_needs(dim->session, expects_repeats)
        && !find_repeats(dim, join->staged, *read, &join->keeps_repeats, error))
        return FALSE;
    return classify_rows(dim, join, read, error)
        && (expects_repeats
            || (work_analyze(dim, WORK_ROWS, *read, error)
                && find_kept_repeats(dim, join->staged, &join->keeps_repeats, error)
                && (!session_needs(dim->session, join->keeps_repeats)
                    || (work_begin(dim, WORK_ROWS, error) && classify_rows(dim, join, read, error)))));
}

/* A key that shows twice in the census is rare, and costs the usual searches after all. */
static gboolean classify_by_census(const Dimension *dim, Join *join, gint64 *read, GError **error)
{
    gboolean all_single;
    if (!take_census(dim, join->staged, &all_single, error))
        return FALSE;
    join->strategy.takes_census = all_single; /* find_hard_keys trusts only such a census */
    return (all_single ? classify_rows(dim, join, read, error) : classify_undated(dim, join, read, error))
        && find_missing_by_census(dim, join->staged, error);
}

static gboolean classify_source(const Dimension *dim, Join *join, gint64 *read, GError **error)
{
    if (!work_begin(dim, WORK_ROWS, error))
        return FALSE;
    if (join->past->target_is_empty || dim->layout->feed == FEED_DATED)
        return classify_rows(dim, join, read, error);
    if (join->strategy.takes_census)
        return classify_by_census(dim, join, read, error);
    return classify_undated(dim, join, read, error)
        && find_missing(dim, join->staged, join->strategy.indexes_snapshot, error);
}

/* The flags are checked meanwhile. A wrong one is rare, and costs a second join. */
static gboolean classify_by_flag(const Dimension *dim, Join *join, gint64 *read, GError **error)
{
    g_autoptr(Aside) flags =
        ask_for_wrong_flag(dim, join->strategy.checks_source_keys ? join->staged->lazy_rows : NULL);
    gint64 any_wrong;
    if (!(classify_source(joined_by_flag(dim), join, read, error) && aside_answer(flags, &any_wrong, error)))
        return FALSE;
    join->strategy.joins_by_flag = !any_wrong;
    return !any_wrong || classify_source(dim, join, read, error);
}

static gboolean compare(const Dimension *dim, Join *join, ChangeSet *changes, Contests *contests,
                        GError **error)
{
    const Past *past = join->past;
    g_autoptr(GPtrArray) empty_sources = g_ptr_array_new();
    *contests = (Contests){0};
    session_stage(dim->session, "classifying", 0, 0);
    if (!((dim->job->sources ? work_begin(dim, WORK_ROWS, error) && read_intervals(dim, empty_sources, error)
               : join->strategy.joins_by_flag ? classify_by_flag(dim, join, &changes->read, error)
                                              : classify_source(dim, join, &changes->read, error))
          && check_ready(dim, error) && take_change_set(dim, WORK_ROWS, changes, error)
          && read_newest_row(changes, error)))
        return FALSE;
    /* With nothing to drop a row for, the rows kept are the rows read. */
    if (dim->job->sources || (past->target_is_empty && !past->memory))
        changes->read = changes->tally.staged + join->staged->hidden;
    else if (past->target_is_empty && !count_staged(dim, join->staged, &changes->read, error))
        return FALSE;
    /* Of a job with `sequence`, classify drops only the rows that are remembered. It keeps a row once for
     * each current version, so this may be negative until the timeline has counted those. */
    changes->stale =
        layout_is_sequenced(dim->layout) && past->memory ? changes->read - changes->tally.staged : 0;
    return work_analyze(dim, WORK_ROWS, changes->tally.all.count, error)
        && resolve_hard_keys(dim, join, empty_sources, changes, contests, error)
        && count_rejects(changes, &changes->tally.bad.count, error);
}

static gboolean settle_strategy(const Dimension *dim, gboolean lists_rows, Join *join, gint64 *read,
                                GError **error)
{
    const char *forced = session_rehearses(dim->session)
        ? "scan widen index_snapshot census count_in_join drop_old chain_in_join overwrite bulk"
        : g_getenv("SCDD_STRATEGY");
    Sizes sizes;
    if (!measure_sizes(dim, join->past, join->staged, &sizes, error))
        return FALSE;
    join->strategy = forced ? force_strategy(dim->layout, join->past, forced)
                            : choose_strategy(dim->layout, join->past, &sizes);
    /* `plan --rows` finds a row's old values only in a version or among the timeline's events. */
    join->strategy.chains &= !lists_rows;
    join->strategy.overwrites &= !lists_rows;
    join->strategy = fit_strategy(dim->layout, join->strategy);
    *read = sizes.source_rows;
    return !sizes.source_is_estimated || join->strategy.counts_in_join
        || count_staged(dim, join->staged, read, error);
}

gboolean find_changes(const Dimension *dim, const Past *past, const Staged *staged, const RunOptions *options,
                      ChangeSet *changes, GError **error)
{
    Join join = {
        past, staged, {.keeps_known_after = MICROS_MAX, .bulk_from = G_MAXINT64}, FALSE, options->force};
    Contests contests;
    *changes = (ChangeSet){0};
    if (!dim->job->sources
        && !(settle_strategy(dim, options->lists_rows, &join, &changes->read, error)
             && (join.strategy.bulk_from == G_MAXINT64 || join.strategy.resolves_all
                 || try_first_load(dim, past, staged, join.strategy.bulk_from, changes, error))))
        return FALSE;
    if (changes->dim)
        return TRUE;
    changes->bulk_from = join.strategy.bulk_from;
    if (!compare(dim, &join, changes, &contests, error))
        return FALSE;
    /* A dated row conflicts only with one of the same time, which was dropped if it is known. So the search
     * for repeats can wait until a row is bad, or at odds with what is known. */
    if (dim->layout->feed == FEED_DATED
        && session_needs(dim->session, contests.any || changes->tally.bad.count)
        && !(find_repeats(dim, staged, changes->read, &join.keeps_repeats, error)
             && (!join.keeps_repeats || compare(dim, &join, changes, &contests, error))))
        return FALSE;
    return !contests.refused.refusal || refuse_key(dim, contests.refused_key, &contests.refused, error);
}
