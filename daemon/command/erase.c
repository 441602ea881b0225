#include "command/erase.h"

#include "base/error.h"
#include "base/text.h"
#include "command/open.h"
#include "command/recorded.h"
#include "command/settle.h"
#include "command/show.h"
#include "layout/build.h"
#include "layout/times.h"
#include "load/blank.h"
#include "load/given_keys.h"
#include "sqlgen/list.h"
#include "store/commit.h"
#include "store/lock.h"
#include "store/runs.h"
#include "store/setup.h"
#include "store/work.h"

#include <errno.h>
#include <string.h>

enum { MOST_MEBIBYTES = 16, KEYS_HELD = 10000 };

typedef struct {
    const Job *job;
    const Erasure *erasure;
    char *text; /* of the file */
} Task;

static gboolean read_file(Task *task, GError **error)
{
    const char *path = task->erasure->path;
    g_autoptr(GString) text = g_string_new(NULL);
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "re");
    char block[BUFSIZ];
    for (size_t length;
         file && text->len <= MOST_MEBIBYTES << 20 && (length = fread(block, 1, sizeof block, file));)
        g_string_append_len(text, block, (gssize)length);
    int cause = !file || ferror(file) ? errno : 0;
    if (file && file != stdin)
        fclose(file);
    if (cause)
        return error_set(error, ERROR_WRONG, "--keys-from: cannot read %s: %s", path, g_strerror(cause));
    if (text->len > MOST_MEBIBYTES << 20) {
        error_set(error, ERROR_WRONG, "--keys-from: %s is larger than the limit of %d MiB", path,
                  MOST_MEBIBYTES);
        return error_hint(error, "split it, and erase each part");
    }
    if (!g_utf8_validate_len(text->str, text->len, NULL)) {
        error_set(error, ERROR_WRONG, "--keys-from: %s is not UTF-8 text", path);
        return error_hint(error, "save it as UTF-8");
    }
    task->text = g_string_free(g_steal_pointer(&text), FALSE);
    return TRUE;
}

static gboolean refuse_key_at(gint64 line, gpointer data, GError **error)
{
    const Task *task = data;
    if (line)
        error_set(error, ERROR_WRONG, "%s:%" G_GINT64_FORMAT ": the key's columns cannot hold this key",
                  task->erasure->path, line);
    else
        error_set(error, ERROR_WRONG, "the key's columns cannot hold the key that was given");
    return error_hint(error, "write it as `scdd show` prints it%s",
                      line == 1 ? "; the file has no header" : "");
}

/* Checks each line, and sends its key unless `keys` is NULL. */
static gboolean read_lines(const Task *task, const GivenKeys *keys, GError **error)
{
    const char *at = task->text ? after_byte_order_mark(task->text) : "";
    for (gint64 number = 1; *at; number++) {
        g_autofree char *line = g_strndup(at, strcspn(at, "\r\n"));
        g_auto(GStrv) parts = g_strsplit(line, "\t", -1);
        at += strlen(line);
        at += g_str_has_prefix(at, "\r\n") ? 2 : *at != '\0';
        if (!line[strspn(line, " ")])
            continue;
        if (!check_key_parts(task->job, parts, error)) {
            g_prefix_error(error, "%s:%" G_GINT64_FORMAT ": ", task->erasure->path, number);
            return error_hint(error, "a line has one key, with tabs between its parts");
        }
        if (keys
            && !(given_keys_add(keys, number, parts, error)
                 && (keys->rows->len < KEYS_HELD || given_keys_send(keys, error))))
            return FALSE;
    }
    return TRUE;
}

/* Fills WORK_KEYS. */
static gboolean load_keys(const Dimension *dim, const Task *task, gint64 *count, GError **error)
{
    GivenKeys keys = {dim, refuse_key_at, (gpointer)task, NULL};
    return given_keys_begin(&keys, error)
        && (!task->erasure->key[0] || given_keys_add(&keys, 0, task->erasure->key, error))
        && read_lines(task, &keys, error) && given_keys_send(&keys, error)
        && work_begin(dim, WORK_KEYS, error)
        && session_write(dim->session, sql_plain(dim->writer, "number_given_keys"), count, error)
        && work_analyze(dim, WORK_KEYS, *count, error);
}

/* The source is needed only to create the target, and to look for the keys in it. */
static const Dimension *open_to_erase(Store *store, const Erasure *erasure, GError **error)
{
    const Dimension *dim = open_for_load(store, store->target->exists ? NULL : error);
    gboolean lacks_columns = FALSE;
    for (guint i = 0; dim && i < dim->layout->fields->len; i++)
        lacks_columns |= FIELD_AT(dim->layout, i)->absent;
    dim = store->target->exists && (!dim || lacks_columns) ? open_target_alone(store, error) : dim;
    if (!dim || store->read_only || erasure->lifts)
        return dim && work_prepare(dim, error) ? dim : NULL;
    if (!(set_up_job(store, dim->layout, error) && set_up_own(store, dim->layout, "erased", NULL, error)))
        return NULL;
    const Layout *layout = layout_as_created(dim->layout, error);
    return layout ? dimension_as(dim, layout) : NULL;
}

static void look_in_staging(const Dimension *dim, RunResult *result)
{
    if (!dim->layout->inputs->len)
        run_result_note(result, "the source could not be read, and may still hold the keys");
    for (guint i = 0; i < dim->layout->inputs->len; i++) {
        const Input *input = INPUT_AT(dim->layout, i);
        gint64 rows = 0;
        if (!count_staged_keys(dim, input, &rows, NULL))
            run_result_note(result,
                            sql_format(dim->writer, "%s could not be read, and may still hold the keys",
                                       input_name(input)));
        else if (rows)
            run_result_note(
                result,
                sql_format(dim->writer,
                           "staging still holds %" G_GINT64_FORMAT
                           " such %s in %s; runs read them as blank, but scdd does not delete them",
                           rows, rows == 1 ? "row" : "rows", input_name(input)));
    }
}

static const char *tables_with_values(const Dimension *dim)
{
    SqlList tables = sql_list(dim->writer);
    sql_add(tables, writer_value(dim->writer, "target"));
    sql_add(tables, writer_value(dim->writer, "undo"));
    sql_add(tables, store_has_own_table(dim->store, "memory") ? writer_value(dim->writer, "memory") : NULL);
    return sql_commas(tables);
}

static gboolean commit_erasure(const Dimension *dim, TargetState state, RunResult *result, GError **error)
{
    Table *erased;
    if (!describe_own_table(dim->store, "erased", &erased, error))
        return FALSE;
    state.erased_columns = erased ? erased->columns->len : 0;
    return state_write_target(dim->store, &state, error)
        && record_finish(dim->store, result, 0, &(UndoState){0}, error)
        && commit_recorded(dim->store, dim->job->name, result->number, RUN_OK, error);
}

static gboolean erase(Store *store, gconstpointer data, RunResult *result, GError **error)
{
    const Task *task = data;
    const Dimension *dim = open_to_erase(store, task->erasure, error);
    Moment now;
    State state;
    Traces traces = {0};
    gint64 lifted = 0;
    if (!(dim && begin_transaction(dim, error) && read_clock(dim->session, (Moment){0}, &now, error)
          && state_read(store, &state, error) && load_keys(dim, task, &result->read, error)))
        return FALSE;
    dim = dimension_as(dim, layout_at(dim->layout, now));
    if (!(task->erasure->lifts ? lift_keys(dim, &lifted, error) : blank_keys(dim, &traces, error)))
        return FALSE;
    result->extra[COUNT_ERASED] = task->erasure->lifts ? 0 : result->read;
    result->written = traces.versions;
    if (!store->read_only && !commit_erasure(dim, state.target, result, error))
        return FALSE;
    if (task->erasure->lifts) {
        run_result_note(result,
                        sql_format(dim->writer,
                                   "%s the erase of %" G_GINT64_FORMAT
                                   " of the keys; what was blanked stays so until new rows come",
                                   store->read_only ? "would lift" : "lifted", lifted));
    } else {
        run_result_note(result,
                        sql_format(dim->writer,
                                   "%s versions: %" G_GINT64_FORMAT ", remembered rows: %" G_GINT64_FORMAT
                                   ", rows of the journal: %" G_GINT64_FORMAT ", rejects: %" G_GINT64_FORMAT,
                                   store->read_only ? "would blank" : "blanked", traces.versions,
                                   traces.remembered, traces.journalled, traces.rejects));
        look_in_staging(dim, result);
    }
    g_autoptr(GError) cause = NULL;
    if (!store->read_only
        && !(
            work_clear_all(dim, &cause)
            && (task->erasure->lifts
                || session_do(dim->session,
                              sql_statement(dim->writer, "wipe_leftovers", "tables", tables_with_values(dim)),
                              &cause))))
        run_result_note(
            result,
            sql_format(dim->writer,
                       "the engine may still keep old values out of sight, so erase again later: %s",
                       cause->message));
    return TRUE;
}

static gboolean check_task(Task *task, GError **error)
{
    const Erasure *erasure = task->erasure;
    if (!task->job->personal || !task->job->personal[0]) {
        error_set(error, ERROR_WRONG, "the job has no `personal` columns, so there is nothing to erase");
        return error_hint(error, "list the columns to blank, such as personal: [name, mail]");
    }
    if (!erasure->key[0] && !erasure->path)
        return error_set(error, ERROR_WRONG, "give the key to erase, or --keys-from FILE");
    return (!erasure->key[0] || check_key_parts(task->job, erasure->key, error))
        && (!erasure->path || (read_file(task, error) && read_lines(task, NULL, error)));
}

void erase_keys(const Job *job, const Erasure *erasure, const Observer *observer, RunResult *result)
{
    Task task = {job, erasure, NULL};
    GError *error = NULL;
    if (check_task(&task, &error) && !erasure->is_dry) {
        run_recorded(job, observer, erase, &task, result);
    } else {
        *result = new_result(job);
        g_autoptr(Store) store = error ? NULL : open_to_read(job, observer, &error);
        if (!store || !erase(store, &task, result, &error))
            run_result_fail(result, error);
    }
    g_free(task.text);
}
