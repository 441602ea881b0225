/* From a job to an open, described and locked target. */
#include "base/duration.h"
#include "base/error.h"
#include "base/names.h"
#include "engine/run.h"
#include "session/interrupt.h"

const char *const shared_tables[] = {"format", "targets", "jobs", "pauses", "runs", "rejects", NULL};

void run_stage(const Run *run, const char *name, gint64 done, gint64 total)
{
    if (run->options && run->options->observer.stage)
        run->options->observer.stage(name, done, total);
}

gboolean run_has_table(const Run *run, const char *name)
{
    const Table *listed = catalog_listed(run->listing, run->target->schema, name);
    return listed && listed->exists;
}

gboolean run_has_own_table(const Run *run, const char *purpose)
{
    g_autofree char *name = own_table_name(purpose, run->target);
    return run_has_table(run, name);
}

static gboolean lists_schema(const GPtrArray *listing, const char *schema)
{
    for (guint i = 0; i < listing->len; i++)
        if (g_strcmp0(((Table *)listing->pdata[i])->schema, schema) == 0)
            return TRUE;
    return !schema;
}

gboolean run_relist(Run *run, GError **error)
{
    g_clear_pointer(&run->usual, g_ptr_array_unref);
    g_clear_pointer(&run->listing, g_ptr_array_unref);
    g_clear_pointer(&run->target, table_free);
    if (!(run->usual = catalog_list(run->session, NULL, error))
        || !(run->target = catalog_find(run->session, run->usual, run->job->target.table, error)))
        return FALSE;
    const char *schema = run->target->schema;
    run->listing = lists_schema(run->usual, schema) ? g_ptr_array_ref(run->usual)
                                                    : catalog_list(run->session, schema, error);
    return run->listing != NULL;
}

static void define_shared_tables(const Run *run)
{
    Writer *writer = run->writer;
    for (size_t i = 0; shared_tables[i]; i++) {
        g_autoptr(Table) table =
            table_new(run->target->schema, sql_format(writer, "scdd_%s", shared_tables[i]));
        writer_define(writer, sql_format(writer, "%s_table", shared_tables[i]), sql_table(writer, table));
    }
    writer_define(writer, "job", sql_text(writer, run->job->name));
    writer_define(writer, "name", sql_text(writer, run->target->name));
    writer_define(writer, "version", sql_number(writer, FORMAT_VERSION));
}

static gboolean check_format(Run *run, GError **error)
{
    gint64 format = 0;
    if (run_has_table(run, "scdd_format")
        && !session_number(run->session, sql_plain(run->writer, "read_format"), &format, error))
        return FALSE;
    if (format <= FORMAT_VERSION)
        return TRUE;
    error_set(error, ERROR_WRONG,
              "the scdd_ tables have format %" G_GINT64_FORMAT ", and this scdd knows only format %d", format,
              FORMAT_VERSION);
    return error_hint(error, "use the release of scdd that wrote them, or a later one");
}

gboolean run_open(Run *run, GError **error)
{
    run_stage(run, "connecting", 0, 0);
    if (!(run->session = session_open(run->job, run->job->connection, FOR_WORK, NULL, error)))
        return FALSE;
    run->writer = run->session->writer;
    if (run->options)
        run->session->observer = run->options->observer;
    if (!run_relist(run, error))
        return FALSE;
    define_shared_tables(run);
    return check_format(run, error);
}

void run_close(Run *run)
{
    if (run->session && run->dry && run->layout && !session_can(run->session, "temporary_tables")) {
        session_rollback(run->session);
        work_drop_made(run);
    }
    g_clear_pointer(&run->layout, layout_free);
    g_clear_pointer(&run->remote_input, input_free);
    g_clear_pointer(&run->remote, session_close);
    g_clear_pointer(&run->session, session_close);
    g_clear_pointer(&run->usual, g_ptr_array_unref);
    g_clear_pointer(&run->listing, g_ptr_array_unref);
    g_clear_pointer(&run->target, table_free);
    g_clear_pointer(&run->memory, table_free);
    g_clear_pointer(&run->caveat, g_free);
    g_clear_pointer(&run->snapshots, g_array_unref);
    json_decref(run->target_state);
    json_decref(run->job_state);
    json_decref(run->undo_state);
}

/* Letter case is left out, since a table that is still to be created may be named in any. */
static gint64 lock_number(const Table *target)
{
    g_autofree char *name = g_strconcat(target->schema ? target->schema : "", ".", target->name, NULL);
    g_autofree char *folded = names_fold(name);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, folded, -1);
    digest[15] = '\0';
    return g_ascii_strtoll(digest, NULL, 16);
}

gboolean run_lock(Run *run, GError **error)
{
    Writer *writer = run->writer;
    gint64 give_up = g_get_monotonic_time() + run->job->lock_timeout;
    for (gint64 tries = 0; sql_has(writer, "lock"); tries++) {
        gint64 locked;
        if (!session_number(
                run->session,
                sql_statement(writer, "lock", "lock_number", number_text(lock_number(run->target)).text),
                &locked, error))
            return FALSE;
        /* The run that held the lock, even just now, may have created the tables. */
        if (locked)
            return (!tries && run->target->exists && run_has_own_table(run, "undo"))
                || run_relist(run, error);
        if (g_get_monotonic_time() >= give_up) {
            g_autofree char *span = duration_format(run->job->lock_timeout);
            error_set(error, ERROR_FAILED,
                      "another run holds the lock on %s, and still did after the lock_timeout of %s",
                      run->target->name, span);
            return error_hint(error, "try again when it has finished, or raise lock_timeout");
        }
        run_stage(run, "waiting for another run", 0, 0);
        g_usleep(MIN(5 * (tries + 1), 100) * 1000);
    }
    return TRUE;
}

static Table *describe_target(Run *run, GError **error)
{
    g_autoptr(Table) target = table_new(run->target->schema, run->target->name);
    target->exists = run->target->exists;
    gboolean described = !target->exists
        || (catalog_describe(run->session, target, error)
            && catalog_describe_indexes(run->session, target, error)
            && catalog_describe_collations(run->session, target, run->job->key, error));
    return described ? g_steal_pointer(&target) : NULL;
}

static gboolean describe_sources(Run *run, GPtrArray *inputs, GError **error)
{
    const Job *job = run->job;
    for (guint i = 0; i < (job->source ? 1 : job->sources->len); i++) {
        const Source *source = job->source ? job->source : job->sources->pdata[i];
        Input *input = source->connection
            ? describe_remote_source(run, error)
            : catalog_describe_source(run->session, run->usual, source, run->target->schema, TRUE, error);
        if (!input)
            return FALSE;
        g_ptr_array_add(inputs, input);
        if (input->table && g_strcmp0(input->table->schema, run->target->schema) == 0
            && g_str_equal(input->table->name, run->target->name))
            return error_set(error, ERROR_WRONG, "%s is both the source and the target", input->table->name);
        if (source->after_load == AFTER_LOAD_DELETE
            && !catalog_check_storage(run->session, input->table, NULL, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean lay_out(Run *run, GPtrArray *inputs, GError **error)
{
    Table *target = describe_target(run, error);
    if (!target
        || !(run->layout =
                 layout_new(run->job, run->writer, target, inputs ? g_ptr_array_ref(inputs) : NULL, error)))
        return FALSE;
    run->layout->shifts_zone =
        !run->session->knows_zone && dialect_piece(run->session->dialect, "shift_zone");
    plan_init(&run->plan, run->layout);
    return TRUE;
}

static gboolean find_sequence(Run *run, GError **error)
{
    const char *name = run->job->target.surrogate_key.sequence;
    /* A driver's list of tables has no sequences, so there the name stays as it was written. */
    if (!name || !sql_has(run->writer, "list_tables"))
        return TRUE;
    g_autoptr(Table) sequence =
        catalog_require(run->session, run->usual, "target.surrogate_key.sequence", name, error);
    if (sequence)
        run->layout->sequence = sql_table(run->writer, sequence);
    return sequence != NULL;
}

gboolean run_describe(Run *run, GError **error)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func((GDestroyNotify)input_free);
    return describe_sources(run, inputs, error)
        && (!run->target->exists || catalog_check_storage(run->session, run->target, &run->caveat, error))
        && lay_out(run, inputs, error) && find_sequence(run, error) && check_rebuild(run, error);
}

gboolean run_describe_target(Run *run, GError **error)
{
    if (run->target->exists)
        return (run->dry || catalog_check_storage(run->session, run->target, NULL, error))
            && lay_out(run, NULL, error);
    error_set(error, ERROR_WRONG, "the target %s does not exist", run->job->target.table);
    return error_hint(error, "`scdd run %s` creates it", run->job->name);
}

static gboolean read_clock(Run *run, GError **error)
{
    Moment now = run->options ? run->options->as_of : (Moment){0};
    if (!now.set) {
        if (!session_time(run->session, sql_plain(run->writer, "now"), &now, error))
            return FALSE;
        now = now.set ? now : (Moment){.set = TRUE, .micros = g_get_real_time()};
        now.zoned = TRUE;
    }
    plan_set_time(&run->plan, now);
    return TRUE;
}

static gboolean enlist_target(Run *run, GError **error)
{
    Writer *writer = run->writer;
    return run->dry
        || session_do(run->session,
                      sql_statement(writer, "enlist_target", "schema_text",
                                    sql_text(writer, run->target->schema), "column",
                                    sql_name(writer, FIELD_AT(run->layout, 0)->column->name)),
                      error);
}

gboolean run_begin(Run *run, GError **error)
{
    Session *session = run->session;
    const char *how = plan_needs_snapshot(&run->plan) && sql_has(run->writer, "begin_snapshot")
        ? "begin_snapshot"
        : run->dry ? "begin_reading"
                   : NULL;
    gboolean locks_row = !sql_has(run->writer, "lock") && !run->dry;
    return session_begin(session, how, error) && enlist_target(run, error)
        && (!locks_row || session_do(session, sql_plain(run->writer, "lock_row"), error))
        && work_clear_all(run, error) && state_load(run, error)
        && (run->dry && !run->layout->inputs->len ? TRUE : read_clock(run, error));
}
