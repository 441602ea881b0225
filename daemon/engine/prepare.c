/* All DDL on lasting tables. Some engines commit on it, so it comes before the transaction. */
#include "base/error.h"
#include "engine/run.h"
#include "session/interrupt.h"

static GPtrArray *statements_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)statement_free);
}

GPtrArray *shared_table_setup(const Run *run)
{
    Writer *writer = run->writer;
    GPtrArray *statements = statements_new();
    for (size_t i = 0; shared_tables[i]; i++) {
        if (run_has_table(run, sql_format(writer, "scdd_%s", shared_tables[i])))
            continue;
        Statement *create = sql_plain(writer, sql_format(writer, "create_%s", shared_tables[i]));
        g_ptr_array_add(statements, i ? create : statement_append(create, sql_plain(writer, "write_format")));
    }
    return statements;
}

/* A table that was renamed keeps its indexes' names. */
static const char *free_index_prefix(const Run *run)
{
    g_autofree char *own = own_table_name("ix", run->target);
    const char *usual = own + strlen("scdd_");
    for (int attempt = 1;; attempt++) {
        const char *prefix = attempt > 1 ? sql_format(run->writer, "%s%d", usual, attempt)
                                         : sql_format(run->writer, "%s", usual);
        if (!catalog_listed(run->listing, run->target->schema, sql_format(run->writer, "%s_key", prefix))
            && !catalog_listed(run->listing, run->target->schema,
                               sql_format(run->writer, "%s_current", prefix)))
            return prefix;
    }
}

char *missing_index_advice(const Run *run)
{
    if (!plan_lacks_index(&run->plan) || !sql_has(run->writer, "create_index"))
        return NULL;
    g_autoptr(Statement) create = plan_index_target(&run->plan, free_index_prefix(run));
    return g_strdup_printf("%s has no index on its key, so each run reads all of it\nhint: %s;",
                           run->target->name, create->parts[0]);
}

gboolean add_setup_of(Run *run, const char *purpose, GPtrArray *statements, GError **error)
{
    if (!run_has_own_table(run, purpose)) {
        g_ptr_array_add(statements, plan_create(&run->plan, purpose));
        return TRUE;
    }
    /* What was kept for a target that has been dropped is of no use, and may have other types. */
    if (!run->layout->target->exists && !run->dry) {
        Statement *drop =
            sql_statement(run->writer, "drop_table", "table", writer_value(run->writer, purpose));
        g_ptr_array_add(statements, statement_append(drop, plan_create(&run->plan, purpose)));
        return TRUE;
    }
    g_autoptr(Table) wanted = plan_design(&run->plan, purpose);
    g_autoptr(Table) found = table_new(wanted->schema, wanted->name);
    if (wanted->columns->len && !catalog_describe(run->session, found, error))
        return FALSE;
    for (guint i = 0; i < wanted->columns->len; i++) {
        const Column *column = table_column_at(wanted, i), *present = table_find(found, column->name, NULL);
        if (!present)
            g_ptr_array_add(statements, plan_add_column(run->writer, wanted, column));
        else if (!columns_share_type(column, present) && sql_has(run->writer, "alter_column"))
            g_ptr_array_add(statements, plan_alter_column(run->writer, wanted, column));
    }
    return TRUE;
}

static gboolean adds_columns(const Run *run, GPtrArray *statements)
{
    gboolean any = FALSE;
    for (guint i = 0; run->layout->target->exists && i < run->layout->fields->len; i++) {
        const Field *field = FIELD_AT(run->layout, i);
        any |= field->absent;
        if (field->absent && statements)
            g_ptr_array_add(statements, plan_add_column(run->writer, run->layout->target, field->column));
    }
    return any;
}

GPtrArray *job_table_setup(Run *run, GError **error)
{
    g_autoptr(GPtrArray) statements = statements_new();
    if (!run->layout->target->exists)
        g_ptr_array_add(statements, plan_create_target(&run->plan, free_index_prefix(run)));
    adds_columns(run, statements);
    gboolean remembers =
        run->layout->inputs->len && (plan_remembers(&run->plan) || run_has_own_table(run, "memory"));
    if (!add_setup_of(run, "undo", statements, error)
        || (remembers && !add_setup_of(run, "memory", statements, error)))
        return NULL;
    for (Work work = 0; !session_can(run->session, "temporary_tables") && work < WORK_TABLES; work++)
        if (plan_uses_work(&run->plan, work) && !add_setup_of(run, work_name(work), statements, error))
            return NULL;
    return g_steal_pointer(&statements);
}

/* Another job, or a run that no lock holds off yet, may be making the same table. So after a failure the
   list is made again, and only one that fails though nothing else has changed is an error. */
static gboolean set_up(Run *run, GPtrArray *(*list)(Run *, GError **), GError **error)
{
    enum { PATIENCE = 3 };
    for (guint left = G_MAXUINT, stalls = 0;;) {
        g_autoptr(GPtrArray) statements = list(run, error);
        if (!statements || !statements->len)
            return statements != NULL;
        stalls = statements->len < left ? 0 : stalls + 1;
        left = statements->len;
        g_autoptr(GError) cause = NULL;
        while (statements->len && session_do(run->session, g_ptr_array_steal_index(statements, 0), &cause))
            continue;
        if (cause
            && (stalls >= PATIENCE || !interrupt_check(NULL)
                || db_failed_with(run->session->db, dialect_fact(run->session->dialect, "system_codes")))) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return error_hint(error,
                              "if this account may not create or alter tables, have one that may run the "
                              "output of `scdd sql %s --setup`",
                              run->job->name);
        }
        if (cause)
            g_usleep(20000);
        if (!run_relist(run, error))
            return FALSE;
        if (!cause)
            return TRUE;
    }
}

static GPtrArray *list_shared(Run *run, G_GNUC_UNUSED GError **error)
{
    return shared_table_setup(run);
}

gboolean prepare_shared_tables(Run *run, GError **error)
{
    return set_up(run, list_shared, error);
}

static GPtrArray *list_for_job(Run *run, GError **error)
{
    Layout *layout = run->layout;
    if (run->target->exists && !layout->target->exists) {
        /* Somebody else has just created it, and may have given it other columns. */
        run->session->deadlocked = TRUE;
        error_set(error, ERROR_FAILED, "another run created %s at the same time", run->target->name);
        return NULL;
    }
    return job_table_setup(run, error);
}

gboolean prepare_job_tables(Run *run, GError **error)
{
    Layout *layout = run->layout;
    if ((adds_columns(run, NULL) && !note_columns(run, error)) || !set_up(run, list_for_job, error))
        return FALSE;
    run->created_target = !layout->target->exists;
    if (run->created_target) {
        table_add_to_index(layout->target, "primary", TRUE, layout->surrogate_key->name);
        table_add_to_index(layout->target, "key", FALSE, FIELD_AT(layout, 0)->column->name);
        Column *surrogate = table_column(layout->target, layout->surrogate_key->name);
        surrogate->required = TRUE;
        surrogate->fills_itself = layout->surrogate == SURROGATE_AUTOMATIC;
    }
    layout->target->exists = TRUE;
    for (guint i = 0; i < layout->fields->len; i++)
        FIELD_AT(layout, i)->absent = FALSE;
    /* The row that serves as the lock must be there before two runs both try to add it. */
    json_auto_t *state = NULL, *empty = json_object();
    if (!sql_has(run->writer, "lock") && sql_has(run->writer, "lock_row")
        && state_read(run, "targets", run->target->name, &state, NULL) && !state)
        state_write(run, "targets", run->target->name, empty, NULL);
    return TRUE;
}
