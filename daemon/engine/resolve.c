/* Takes the keys of WORK_KEYS through a function in C, and makes the change set of its answers. */
#include "engine/run.h"
#include "plan/terms.h"
#include "session/inserter.h"

typedef struct {
    Run *run;
    Inserter edits, patches;
    gint64 last_change;
    gint64 patch_count;
    gboolean *patched; /* for each group, from its own columns and from the one that it follows */
} Answers;

static void append_numbers(GString *out, const gint64 *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_string_append(g_string_append(out, i ? "," : ""),
                        numbers[i] < 0 ? "NULL" : number_text(numbers[i]).text);
}

static void append_time(const Answers *answers, gboolean given, Micros time)
{
    GString *out = g_string_append_c(answers->edits.values, ',');
    if (given && time != MICROS_MIN)
        append_listed_time(&answers->run->plan, out, time);
    else
        g_string_append(out, "NULL");
}

#define EDIT_COLUMNS                                                                                         \
    "n, base, compared_with, scd_row_type, fault, touch, opens, remember, is_delete, ending, version_no, "   \
    "starts, ends, happened"

static void take_change(const Change *change, gpointer data)
{
    Answers *answers = data;
    const gint64 numbers[] = {++answers->last_change, change->base,   change->compared_with, change->type,
                              change->fault,          change->touch,  change->opens,         change->remember,
                              change->is_delete,      change->ending, change->number};
    inserter_begin_row(&answers->edits);
    append_numbers(answers->edits.values, numbers, G_N_ELEMENTS(numbers));
    append_time(answers, change->sets_start, change->start);
    append_time(answers, change->ending == END_AT, change->end);
    append_time(answers, change->remember != REMEMBER_NONE, change->happened);
    inserter_end_row(&answers->edits);
}

static void take_patch(const Patch *patch, gpointer data)
{
    Answers *answers = data;
    guint slot = 2 * patch->group + patch->followed;
    const gint64 numbers[] = {answers->last_change, slot, patch->from};
    answers->patched[slot] = TRUE;
    answers->patch_count++;
    inserter_begin_row(&answers->patches);
    append_numbers(answers->patches.values, numbers, G_N_ELEMENTS(numbers));
    inserter_end_row(&answers->patches);
}

gboolean gather_events(Run *run, GError **error)
{
    Session *session = run->session;
    const Plan *plan = &run->plan;
    gint64 versions = 0, remembered = 0, events = 0;
    gboolean remembers = plan->memory && run->layout->inputs->len && run->job->source;
    run_stage(run, "fetching history", 0, 0);
    return (plan->target_is_empty || session_write(session, plan_fetch_versions(plan), &versions, error))
        && (!remembers || session_write(session, plan_fetch_memory(plan), &remembered, error))
        && work_analyze(run, WORK_ROWS, versions + remembered, error) && work_begin(run, WORK_EVENTS, error)
        && session_write(session, plan_order_events(plan), &events, error)
        && work_analyze(run, WORK_EVENTS, events, error);
}

static gboolean make_changes(Run *run, const Answers *answers, gint64 last_easy, GError **error)
{
    Session *session = run->session;
    gint64 easy = 0, hard = answers->last_change - last_easy;
    if (!(work_analyze(run, WORK_EDITS, hard, error)
          && work_analyze(run, WORK_PATCHES, answers->patch_count, error)
          && work_begin(run, WORK_CHANGES, error)
          && session_write(
              session, sql_statement(run->writer, "keep_easy_changes", "last", number_text(last_easy).text),
              &easy, error)
          && session_do(session, plan_make_changes(&run->plan), error)
          && work_analyze(run, WORK_CHANGES, easy + hard, error)))
        return FALSE;
    for (guint slot = 0; slot < 2 * run->layout->groups->len; slot++)
        if (answers->patched[slot]
            && !session_do(session, plan_patch(&run->plan, slot / 2, slot % 2 == 1), error))
            return FALSE;
    run->plan.through_timeline = TRUE;
    plan_update(&run->plan);
    return tally_changes(run, error);
}

gboolean resolve_keys(Run *run, KeyHandler handler, gpointer data, GError **error)
{
    gint64 last_easy = run->tally.all.range.last;
    g_autofree gboolean *patched = g_new0(gboolean, 2 * run->layout->groups->len + 1);
    Answers answers = {.run = run, .last_change = last_easy, .patched = patched};
    inserter_init(&answers.edits, run->session, work_table(run, WORK_EDITS), EDIT_COLUMNS);
    inserter_init(&answers.patches, run->session, work_table(run, WORK_PATCHES), "change_n, slot, event_n");
    gboolean resolved = gather_events(run, error) && work_begin(run, WORK_EDITS, error)
        && work_begin(run, WORK_PATCHES, error)
        && read_keys(run, handler, &(Sink){take_change, take_patch, &answers}, data, error)
        && inserter_flush(&answers.edits, error) && inserter_flush(&answers.patches, error)
        && make_changes(run, &answers, last_easy, error);
    /* After a failed statement, some engines fail every later one with a less useful message. */
    const GError *first = answers.edits.error ? answers.edits.error : answers.patches.error;
    if (first && error) {
        g_clear_error(error);
        *error = g_error_copy(first);
    }
    inserter_clear(&answers.edits);
    inserter_clear(&answers.patches);
    return resolved;
}
