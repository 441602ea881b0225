#include "load/answers.h"

#include "layout/columns.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "load/chains.h"
#include "load/overwrites.h"
#include "session/inserter.h"
#include "sqlgen/joined.h"
#include "store/work.h"

typedef struct {
    const Dimension *dim;
    const Grouping *grouping;
    Inserter edits, patches;
    gint64 last_change;
    gint64 patch_count;
    Reshaping reshaping;
    gboolean *patched; /* for each group, from its own columns and from the one that it follows */
} Answers;

static void append_numbers(const Inserter *inserter, const gint64 *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_string_append(g_string_append(inserter->values, i ? "," : ""),
                        numbers[i] < 0 ? inserter->spelling->null : number_text(numbers[i]).text);
}

static void append_time(const Answers *answers, gboolean given, Micros time)
{
    const Layout *layout = answers->dim->layout;
    GString *out = g_string_append_c(answers->edits.values, ',');
    if (!given || time == MICROS_MIN)
        g_string_append(out, answers->edits.spelling->null);
    else if (answers->edits.spelling == &as_records)
        g_string_append(g_string_append(out, micros_format(time, 6).text),
                        layout->in_utc && !micros_is_infinite(time) ? "+00" : "");
    else
        append_listed_time(layout, out, time);
}

/* In the order of create_edits. */
#define EDIT_COLUMNS                                                                                         \
    "n, base, compared_with, scd_row_type, fault, touch, opens, remember, is_delete, ending, version_no, "   \
    "starts, ends, happened"

static void take_change(const Change *change, gpointer data)
{
    Answers *answers = data;
    const gint64 numbers[] = {++answers->last_change, change->base,   change->compared_with, change->type,
                              change->fault,          change->touch,  change->opens,         change->remember,
                              change->is_delete,      change->ending, change->number};
    answers->reshaping.grows |= change->grows;
    answers->reshaping.empties |= change->empties;
    inserter_begin_row(&answers->edits);
    append_numbers(&answers->edits, numbers, G_N_ELEMENTS(numbers));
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
    append_numbers(&answers->patches, numbers, G_N_ELEMENTS(numbers));
    inserter_end_row(&answers->patches);
}

static Statement *patch_statement(const Layout *layout, const guint *group_of, guint group, gboolean followed)
{
    Writer *writer = layout->writer;
    Joined patch = joined_to(
        writer, sql_statement(writer, "patch_values", "slot", sql_number(writer, 2 * group + followed)),
        writer_value(writer, "changes"), sql_piece(writer, "equal", "d.n", "c.change_n"));
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (group_of[i] == group)
            joined_set(&patch, work_column(writer, NULL, field->column),
                       work_column(writer, "c", followed ? field->follows->column : field->column));
    }
    return joined_update(&patch);
}

static gboolean make_changes(const Answers *answers, EasyRows easy, GError **error)
{
    const Dimension *dim = answers->dim;
    Session *session = dim->session;
    gint64 kept = 0, overwritten = 0, hard = answers->last_change - easy.last;
    if (!(work_analyze(dim, WORK_EDITS, hard, error)
          && work_analyze(dim, WORK_PATCHES, answers->patch_count, error)
          && work_begin(dim, WORK_CHANGES, error)
          && (!easy.chained || session_write(session, chain_changes(dim->layout, easy.last), &kept, error))
          && (!session_needs(session, !easy.chained)
              || session_write(
                  session,
                  sql_statement(dim->writer, "keep_easy_changes", "last", number_text(easy.last).text), &kept,
                  error))
          && (!session_needs(session, hard > 0)
              || session_do(session,
                            sql_statement(dim->writer, "make_changes", "start",
                                          stored_start(dim->layout, "x.starts"), "end",
                                          stored_end(dim->layout, "x.ends")),
                            error))
          && (!easy.overwrites || add_overwrites(dim, easy.past, answers->last_change, &overwritten, error))
          && work_analyze(dim, WORK_CHANGES, kept + hard + overwritten, error)))
        return FALSE;
    for (guint slot = 0; slot < 2 * answers->grouping->rules.group_count; slot++)
        if ((answers->patched[slot] || (!slot && session_rehearses(session)))
            && !session_do(session,
                           patch_statement(dim->layout, answers->grouping->group_of, slot / 2, slot % 2 == 1),
                           error))
            return FALSE;
    return TRUE;
}

gboolean collect_answers(const Dimension *dim, const Grouping *grouping, EasyRows easy, KeyHandler handler,
                         gpointer data, ChangeSet *changes, GError **error)
{
    g_autofree gboolean *patched = g_new0(gboolean, 2 * grouping->rules.group_count + 1);
    /* With no hard key to leave out, the easy rows need no join. */
    Answers answers = {.dim = handler ? dim : dimension_with(dim, "w_is_k", sql_word(dim->writer, "never")),
                       .grouping = grouping,
                       .last_change = easy.last,
                       .patched = patched};
    inserter_init(&answers.edits, dim->session, work_table(dim, WORK_EDITS), EDIT_COLUMNS);
    inserter_try_records(&answers.edits);
    inserter_init(&answers.patches, dim->session, work_table(dim, WORK_PATCHES), "change_n, slot, event_n");
    gboolean resolved =
        (!handler
         || (work_begin(dim, WORK_EDITS, error) && work_begin(dim, WORK_PATCHES, error)
             && read_keys(dim, grouping, handler, &(Sink){take_change, take_patch, &answers}, data, error)
             && inserter_flush(&answers.edits, error) && inserter_flush(&answers.patches, error)))
        && make_changes(&answers, easy, error);
    /* After a failed statement, some engines fail every later one with a less useful message. */
    const GError *first = answers.edits.error ? answers.edits.error : answers.patches.error;
    if (first && error) {
        g_clear_error(error);
        *error = g_error_copy(first);
    }
    inserter_clear(&answers.edits);
    inserter_clear(&answers.patches);
    changes->reshaping = answers.reshaping;
    return resolved && take_change_set(dim, WORK_CHANGES, changes, error);
}
