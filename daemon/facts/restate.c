#include "facts/restate.h"

#include "base/error.h"
#include "facts/members.h"
#include "facts/moves.h"
#include "facts/spans.h"
#include "layout/facts.h"
#include "layout/keys.h"
#include "load/restore.h"
#include "sqlgen/list.h"
#include "store/lock.h"
#include "store/work.h"

static json_t *describe_facts(const Layout *layout)
{
    json_t *all = state_keep(layout->writer, json_array());
    for (guint i = 0; i < layout->facts->len; i++) {
        const FactTable *table = FACT_AT(layout, i);
        g_autofree char *key = table->key ? g_strjoinv(",", table->fact->key) : NULL;
        json_array_append_new(all,
                              json_pack("[ssss?s?bbs?]", sql_table(layout->writer, table->table),
                                        table->pointer->name, layout->surrogate_key->name, key,
                                        table->fact->at, table->fact->strict, table->fact->infer,
                                        layout->unknowns));
    }
    return layout->facts->len ? all : NULL;
}

gboolean facts_are_unseen(const Layout *layout, const State *state)
{
    return !json_equal(state->progress.facts, describe_facts(layout))
        || state->progress.facts_at != state->target.writes;
}

void note_facts_seen(const Layout *layout, const TargetState *target, Progress *progress)
{
    progress->facts = describe_facts(layout);
    progress->facts_at = progress->facts ? target->writes : 0;
}

/* Jobs take turns at a fact table, since two that write its rows in different orders would deadlock. */
static gboolean lock_fact_tables(const Dimension *dim, GError **error)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    for (guint i = 0; i < dim->layout->facts->len; i++)
        g_ptr_array_add(tables, (gpointer)FACT_AT(dim->layout, i)->table);
    return lock_tables(dim->store, tables, error);
}

static gboolean note_reach(const Dimension *dim, const Reach *reach, GError **error)
{
    gboolean any_keyless = FALSE;
    for (guint i = 0; i < dim->layout->facts->len; i++)
        any_keyless |= !FACT_AT(dim->layout, i)->key;
    return work_begin(dim, WORK_NOTED, error)
        && (!reach->everything || !any_keyless
            || note_target_keys(dim, sql_word(dim->writer, "always"), error))
        && (!reach->changes || !versions_to_write(&reach->changes->tally)
            || (reach->everything && reach->changes->table == WORK_TABLES)
            || (reach->changes->table == WORK_TABLES
                    ? note_target_keys(dim, sql_word(dim->writer, "always"), error)
                    : note_changed_keys(dim, writer_value(reach->changes->dim->writer, "change_set"),
                                        sql_word(dim->writer, "writing"), error)));
}

/* `removes` says that a planned change takes versions from under their facts, which will then be waiting. */
static gboolean note_keys_of_facts(const Dimension *dim, gboolean everything, gboolean removes,
                                   GError **error)
{
    for (guint i = 0; i < dim->layout->facts->len; i++) {
        const FactTable *fact = FACT_AT(dim->layout, i);
        SqlList ways = sql_list(dim->writer);
        sql_add(ways, fact_is_waiting(dim->layout, fact));
        sql_add(ways,
                everything ? fact_is_set(dim->layout, fact)
                    : removes && fact->fact->infer
                    ? sql_piece(dim->writer, "points_at_removed", fact_pointer(dim->layout, fact))
                    : NULL);
        if (fact->key && !note_fact_keys(dim, fact, sql_any(ways), everything, error))
            return FALSE;
    }
    return TRUE;
}

/* Fills WORK_KEYS. */
static gboolean find_keys_to_infer(const Dimension *dim, gint64 *count, GError **error)
{
    gboolean infers = FALSE;
    for (guint i = 0; i < dim->layout->facts->len; i++)
        infers |= FACT_AT(dim->layout, i)->fact->infer;
    *count = 0;
    if (!infers)
        return TRUE;
    if (!(work_begin(dim, WORK_KEYS, error)
          && session_write(
              dim->session,
              sql_statement(dim->writer, "find_keys_to_infer", "k_key", key_columns(dim->layout, "k")), count,
              error)))
        return FALSE;
    *count += session_rehearses(dim->session);
    return work_analyze(dim, WORK_KEYS, *count, error);
}

typedef gboolean (*MoveAction)(const Dimension *dim, const FactTable *fact, Move move, gint64 *count,
                               GError **error);

static gboolean make_moves(const Dimension *dim, gint64 keys, MoveAction act, gint64 *facts, GError **error)
{
    gboolean has[2] = {FALSE, FALSE};
    Spans spans;
    if (!make_spans(dim, "takes_facts", &spans, error))
        return FALSE;
    for (int changed = 0; keys && changed < 2; changed++)
        if (!session_has_row(dim->session, work_table(dim, WORK_FACT_KEYS),
                             sql_piece(dim->writer, "equal", "d.changed", sql_number(dim->writer, changed)),
                             &has[changed], error))
            return FALSE;
    *facts = 0;
    for (guint i = 0; i < dim->layout->facts->len; i++)
        for (MoveKind kind = 0; kind < MOVE_KINDS; kind++) {
            const FactTable *fact = FACT_AT(dim->layout, i);
            Move move;
            gint64 count = 0;
            if (session_needs(dim->session, kind == MOVE_OF_NULLS || has[kind != MOVE_OF_WAITING])
                && !(find_move(dim, fact, spans, kind, act == count_move, &move, error)
                     && (!move.match || act(dim, fact, move, &count, error))))
                return FALSE;
            *facts += count;
        }
    return TRUE;
}

static Pending pending_changes(const ChangeSet *changes)
{
    Writer *writer = changes->dim->writer;
    return (Pending){writer_value(writer, "change_set"), sql_word(writer, "touching"),
                     writer_value(writer, "d_is_c"),
                     sql_piece(writer, "equal", "c.touch", sql_number(writer, TOUCH_REMOVE)), TRUE};
}

gboolean preview_facts(const Reach *reach, Restated *found, GError **error)
{
    const Dimension *dim = reach->changes->dim;
    Pending pending = pending_changes(reach->changes);
    gint64 keys;
    *found = (Restated){0};
    return !dim->layout->facts->len
        || (note_reach(dim, reach, error)
            && note_keys_of_facts(dim, reach->everything, reach->changes->tally.touch[TOUCH_REMOVE].count > 0,
                                  error)
            && gather_noted_keys(dim, &keys, error) && list_versions_of_keys(dim, &pending, error)
            && add_future_versions(dim, error) && find_keys_to_infer(dim, &found->inferred, error)
            && (!found->inferred
                || session_do(dim->session, sql_plain(dim->writer, "pretend_inferred"), error))
            && make_moves(dim, keys, count_move, &found->facts, error));
}

static gboolean check_none_left(const Dimension *dim, const FactTable *fact, Move on_doomed, GError **error)
{
    gint64 left;
    if (!count_move(dim, fact, on_doomed, &left, error))
        return FALSE;
    if (!left)
        return TRUE;
    error_set(error, ERROR_REFUSED,
              "%" G_GINT64_FORMAT " %s of %s would be left pointing at nothing in column %s: the version "
              "goes, and the fact has no business key to find another by",
              left, left == 1 ? "fact" : "facts", fact->table->name, fact->pointer->name);
    return error_hint(error,
                      "delete those facts or point them elsewhere, or give the entry of `facts` its `key`");
}

/* Takes the facts off the versions that are about to go, so that foreign keys hold. WORK_NOTED has their
 * keys. Where each fact belongs in the end is settled afterwards. */
static gboolean clear_doomed_versions(const Dimension *dim, const Pending *pending, GError **error)
{
    const Layout *layout = dim->layout;
    gint64 count;
    Spans spans;
    gboolean cleared = lock_fact_tables(dim, error) && gather_noted_keys(dim, &count, error)
        && list_versions_of_keys(dim, pending, error) && make_spans(dim, "survives", &spans, error);
    for (guint i = 0; cleared && i < layout->facts->len; i++) {
        const FactTable *fact = FACT_AT(layout, i);
        Move on_doomed = {sql_word(dim->writer, "doomed_versions"),
                          sql_piece(dim->writer, "equal", fact_pointer(layout, fact), "c.surrogate"),
                          layout->unknown ? layout->unknown : sql_word(dim->writer, "null")},
             with_key = on_doomed, off_doomed;
        with_key.match =
            fact->key ? sql_piece(dim->writer, "both", on_doomed.match, has_usable_key(layout, fact)) : NULL;
        cleared = move_off_doomed(dim, fact, spans, &off_doomed, error)
            && write_move(dim, fact, off_doomed, &count, error)
            && (!fact->key || write_move(dim, fact, with_key, &count, error))
            && check_none_left(dim, fact, on_doomed, error);
    }
    return cleared;
}

/* Sets the facts of the keys in WORK_NOTED, and the waiting ones. Members are inferred only for a run, which
 * gives `past` and `written`. */
static gboolean restate_facts(const Dimension *dim, gboolean everything, const Past *past, Written *written,
                              Restated *done, GError **error)
{
    gint64 keys;
    done->inferred = 0;
    session_stage(dim->session, "setting facts", 0, 0);
    return lock_fact_tables(dim, error) && note_keys_of_facts(dim, everything, FALSE, error)
        && gather_noted_keys(dim, &keys, error) && list_versions_of_keys(dim, NULL, error)
        && (!written || find_keys_to_infer(dim, &done->inferred, error))
        && (!done->inferred
            || (add_inferred_members(dim, done->inferred, past, written, error)
                && add_inferred_versions(dim, error)))
        && make_moves(dim, keys, write_move, &done->facts, error);
}

gboolean apply_with_facts(const Reach *reach, const Past *past, Apply way, Written *written, Restated *done,
                          GError **error)
{
    const ChangeSet *changes = reach->changes;
    const Dimension *dim = changes->dim;
    Pending pending = pending_changes(changes);
    Restated planned = {0};
    gboolean has_facts = dim->layout->facts->len > 0,
             removes = has_facts && changes->tally.touch[TOUCH_REMOVE].count;
    *done = planned;
    /* A fact that is taken off a doomed version may move twice, and counts once. */
    if (!(add_unknown_members(dim, error)
          && (!removes
              || (lock_fact_tables(dim, error) && preview_facts(reach, &planned, error)
                  && note_reach(dim, &(Reach){changes, FALSE}, error)
                  && clear_doomed_versions(dim, &pending, error)))
          && apply_changes(changes, past, way, written, error)
          && (!has_facts
              || (note_reach(dim, reach, error)
                  && restate_facts(dim, reach->everything, past, written, done, error)))))
        return FALSE;
    done->facts = removes ? planned.facts : done->facts;
    return TRUE;
}

gboolean restore_with_facts(const Dimension *dim, const UndoState *undo, gint64 run, GError **error)
{
    Writer *writer = dim->writer;
    const char *journal = writer_value(writer, "undo");
    const char *in_range = undo->inserted
        ? sql_piece(writer, "between", writer_value(writer, "d_surrogate"),
                    number_text(undo->inserted->first).text, number_text(undo->inserted->last).text)
        : sql_word(writer, "never");
    gboolean has_facts = dim->layout->facts->len > 0;
    Pending pending = {journal, sql_word(writer, "journalled_inserts"), is_journalled(dim->layout, undo),
                       sql_piece(writer, "is_undone", in_range), FALSE};
    return check_restorable(dim, undo, run, error)
        && (!has_facts
            || (add_unknown_members(dim, error) && work_begin(dim, WORK_NOTED, error)
                && note_changed_keys(dim, journal, sql_word(writer, "journalled_step"), error)
                && (!undo->inserted || note_target_keys(dim, in_range, error))
                && clear_doomed_versions(dim, &pending, error)))
        && restore_target(dim, undo, run, error)
        && (!has_facts || restate_facts(dim, FALSE, NULL, NULL, &(Restated){0}, error));
}

gboolean survey_facts(const Dimension *dim, Spans *spans, GError **error)
{
    gint64 keys;
    return note_reach(dim, &(Reach){NULL, TRUE}, error) && note_keys_of_facts(dim, TRUE, FALSE, error)
        && gather_noted_keys(dim, &keys, error) && list_versions_of_keys(dim, NULL, error)
        && make_spans(dim, "takes_facts", spans, error);
}

gboolean restate_all_facts(const Dimension *dim, Restated *done, GError **error)
{
    return !dim->layout->facts->len
        || (add_unknown_members(dim, error) && note_reach(dim, &(Reach){NULL, TRUE}, error)
            && restate_facts(dim, TRUE, NULL, NULL, done, error));
}
