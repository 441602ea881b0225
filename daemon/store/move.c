#include "store/move.h"

#include "base/error.h"
#include "base/names.h"
#include "layout/tables.h"
#include "session/catalog.h"
#include "sqlgen/list.h"
#include "store/setup.h"
#include "store/state.h"

#include <string.h>

static const char *const own_purposes[] = {"memory", "marks", "erased", "undo"};
static const char *const tables_of_jobs[] = {"jobs", "pauses", "rejects", "counts", "runs"};

static const char *shared_table(const Store *store, const char *name)
{
    return writer_value(store->writer, sql_format(store->writer, "%s_table", name));
}

static gboolean has_shared(const Store *store, const char *name)
{
    return store_has_table(store, sql_format(store->writer, "scdd_%s", name));
}

static gboolean has_rows(const Store *store, const char *name, const char *condition, gboolean *found,
                         GError **error)
{
    return *found || !has_shared(store, name)
        || session_has_row(store->session, shared_table(store, name), condition, found, error);
}

static const char *is_job(const Store *store, const char *names)
{
    return sql_piece(store->writer, "among", "job", names);
}

/* `names` is a list in SQL. Runs that failed are no state, unless `any` says so. */
static gboolean has_job_state(const Store *store, const char *names, gboolean any, gboolean *found,
                              GError **error)
{
    const char *named = is_job(store, names);
    *found = FALSE;
    return has_rows(store, "jobs", named, found, error)
        && (!any || has_rows(store, "pauses", named, found, error))
        && has_rows(store, "runs",
                    any ? named
                        : sql_piece(store->writer, "both", named,
                                    sql_piece(store->writer, "among", "status",
                                              sql_word(store->writer, "good_statuses"))),
                    found, error);
}

static const char *own_job_names(const Store *store)
{
    const char *former = store->job->renamed_from;
    return sql_format(store->writer, "%s, %s", sql_text(store->writer, store->job->name),
                      sql_text(store->writer, former ? former : store->job->name));
}

typedef struct {
    const Store *store;
    const char *wanted, *other_than, *found;
} Filing;

static gboolean match_filed_name(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    Filing *filing = data;
    const char *name = cursor_text(row, 0);
    gboolean has_state = cursor_length(row, 1) > strlen("{}");
    if (has_state && g_strcmp0(name, filing->other_than) != 0 && names_alike(name, filing->wanted)
        && g_strcmp0(filing->found, filing->wanted) != 0)
        filing->found = sql_format(filing->store->writer, "%s", name);
    return TRUE;
}

static gboolean is_same_schema(const Store *one, const Store *other)
{
    return g_strcmp0(one->home->schema, other->home->schema) == 0;
}

/* Adds a former home to `homes`, and sets `found` to it if it is the first with state. */
static gboolean look_in(const Store *store, const char *schema, const char *name, GPtrArray *homes,
                        Store **found, GError **error)
{
    Store *other = store_at(store, schema, name, error);
    gboolean has_jobs = FALSE;
    if (!other || (is_same_schema(store, other) && g_str_equal(name, store->home->name)))
        return other != NULL;
    Filing filing = {store, name, is_same_schema(store, other) ? store->home->name : NULL, NULL};
    if ((has_shared(other, "targets")
         && !session_read(store->session, sql_plain(other->writer, "list_filed_names"), match_filed_name,
                          &filing, error))
        || (filing.found && !(other = store_at(store, schema, filing.found, error)))
        || (!filing.found && !is_same_schema(store, other)
            && !has_job_state(other, own_job_names(store), TRUE, &has_jobs, error)))
        return FALSE;
    *found = !*found && (filing.found || has_jobs) ? other : *found;
    g_ptr_array_add(homes, other);
    return TRUE;
}

static gboolean look_under_former_name(const Store *store, GPtrArray *homes, Store **found, GError **error)
{
    const char *written = store->job->target.renamed_from, *dot = strchr(written, '.');
    g_autoptr(Table) former = catalog_find(
        store->session, store->usual,
        dot || !store->target->schema ? written
                                      : sql_format(store->writer, "%s.%s", store->target->schema, written),
        error);
    if (!former)
        return FALSE;
    if (former->exists && !store->target->exists) {
        g_autoptr(Statement) rename =
            sql_statement(store->writer, "rename_table", "table", sql_table(store->writer, former),
                          "new_table", sql_table(store->writer, store->target), "new_name",
                          sql_name(store->writer, store->target->name));
        error_set(error, ERROR_WRONG,
                  "target.renamed_from: the table is still called %s, and scdd does not rename it",
                  former->name);
        return error_hint(error, "%s;", rename->parts[0]);
    }
    const char *name = dot ? dot + 1 : written;
    return (!store->job->connection->state_schema
            || look_in(store, store->home->schema, filed_name(store, former->schema, name), homes, found,
                       error))
        && look_in(store, former->schema, name, homes, found, error);
}

gboolean find_former_home(const Store *store, GPtrArray *homes, Store **found, GError **error)
{
    *found = NULL;
    return (!store->job->target.renamed_from || look_under_former_name(store, homes, found, error))
        && (!store->job->connection->state_schema
            || look_in(store, store->target->schema, store->target->name, homes, found, error));
}

static gboolean is_in_use(const TargetState *state)
{
    return state->step || state->erased_columns;
}

static gboolean has_target_state(const Store *store, gboolean *found, GError **error)
{
    State state;
    gboolean read = state_read(store, &state, error);
    *found = read && is_in_use(&state.target);
    return read;
}

static gboolean both_have_state(const Store *store, const Store *former, const char *what, GError **error)
{
    error_set(error, ERROR_WRONG,
              "scdd has state of %s both as %s in %s and as %s in %s, and will not merge the two", what,
              former->home->name, shared_table(former, "targets"), store->home->name,
              shared_table(store, "targets"));
    return error_hint(error,
                      "if the new one is right, take `renamed_from` out or delete the old rows; otherwise "
                      "delete the new ones");
}

/* The columns that follow the target's, as the former table has them. */
static const Table *design_like(const Store *store, const Layout *layout, const char *purpose,
                                const Table *former)
{
    Table *design = writer_own(store->writer, table_copy(design_table(layout, purpose)), table_free);
    g_ptr_array_set_size(design->columns, 0);
    for (guint i = 0; i < former->columns->len; i++) {
        const Column *column = table_column_at(former, i),
                     *usual = table_find(design_table(layout, "keys"), column->name, NULL);
        if (column->name[0] && column->name[1] == '_')
            table_add_like(design, column->name, usual ? usual : column);
    }
    return design;
}

static Statement *copy_rows(const Store *store, const Table *from, const char *to, gboolean keeps_numbers,
                            const char *which)
{
    SqlList names = sql_list(store->writer);
    for (guint i = 0; i < from->columns->len; i++) {
        const char *name = table_column_at(from, i)->name;
        sql_add(names, keeps_numbers || !names_alike(name, "n") ? sql_name(store->writer, name) : NULL);
    }
    return sql_statement(store->writer, "move_rows", "from", sql_table(store->writer, from), "table", to,
                         "names", sql_commas(names), "which", which, "order",
                         table_find(from, "n", NULL) ? "n" : "1");
}

static gboolean add_job_name(const Cursor *row, gpointer names, G_GNUC_UNUSED GError **error)
{
    sql_add(*(SqlList *)names, sql_format(((SqlList *)names)->writer, "%s", cursor_text(row, 0)));
    return TRUE;
}

static gboolean move_shared_rows(const Store *store, const Store *former, const char *name, const char *which,
                                 GError **error)
{
    g_autoptr(Table) from = table_new(former->home->schema, sql_format(store->writer, "scdd_%s", name));
    gboolean any = FALSE;
    return has_rows(former, name, which, &any, error)
        && (!any
            || (catalog_describe(store->session, from, error)
                && session_do(store->session, copy_rows(store, from, shared_table(store, name), FALSE, which),
                              error)));
}

static gboolean refile_progress(const Store *store, const Store *former, const char *job, GError **error)
{
    Progress progress;
    if (!state_read_progress(former, job, &progress, error))
        return FALSE;
    if (g_strcmp0(progress.target, former->home->name) != 0)
        return TRUE;
    progress.target = store->home->name;
    return state_write_progress(former, job, &progress, error);
}

/* Each job that has run on the target follows it. */
static gboolean move_jobs(const Store *store, const Store *former, GError **error)
{
    SqlList jobs = sql_list(store->writer), names = sql_list(store->writer);
    gboolean clashes = FALSE,
             moved = session_read(store->session, sql_plain(former->writer, "list_jobs_of_target"),
                                  add_job_name, &jobs, error);
    for (guint i = 0; moved && i < jobs.items->len; i++) {
        sql_add(names, sql_text(store->writer, jobs.items->pdata[i]));
        moved = refile_progress(store, former, jobs.items->pdata[i], error);
    }
    sql_add(names, own_job_names(store));
    const char *listed = sql_commas(names), *which = is_job(store, listed);
    moved = moved
        && session_do(store->session,
                      sql_statement(former->writer, "refile_runs", "new_name",
                                    sql_text(store->writer, store->home->name)),
                      error);
    if (!moved || is_same_schema(store, former))
        return moved;
    if (!has_job_state(store, listed, FALSE, &clashes, error)
        || (clashes && !both_have_state(store, former, "a job of that name", error)))
        return FALSE;
    for (size_t i = 0; moved && i < G_N_ELEMENTS(tables_of_jobs); i++)
        moved = (!has_shared(store, tables_of_jobs[i]) || g_str_equal(tables_of_jobs[i], "pauses")
                 || session_do(store->session,
                               sql_statement(store->writer, "delete_where", "table",
                                             shared_table(store, tables_of_jobs[i]), "which", which),
                               error))
            && move_shared_rows(store, former, tables_of_jobs[i], which, error);
    return moved;
}

gboolean move_target(Store *store, const Store *former, const Layout *layout, GError **error)
{
    Session *session = store->session;
    Table *tables[G_N_ELEMENTS(own_purposes)];
    gboolean has_new, has_old;
    State state;
    if (!has_target_state(store, &has_new, error) || !has_target_state(former, &has_old, error)
        || (has_new && has_old && !both_have_state(store, former, "the target", error)))
        return FALSE;
    if (has_shared(former, "counts") && !has_shared(store, "counts")
        && !session_do(session, sql_plain(store->writer, "create_counts"), error))
        return FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(own_purposes); i++) {
        if (!describe_own_table(former, own_purposes[i], &tables[i], error))
            return FALSE;
        tables[i] = has_old ? tables[i] : NULL;
        if (tables[i]
            && !set_up_own(store, layout, own_purposes[i],
                           design_like(store, layout, own_purposes[i], tables[i]), error))
            return FALSE;
    }
    gboolean moved = store_relist(store, error) && session_begin(session, NULL, error)
        && state_read(former, &state, error);
    /* Where there is no named lock, another job of the target may have been quicker. */
    if (moved && has_old && !is_in_use(&state.target))
        return session_commit(session, error);
    for (size_t i = 0; moved && i < G_N_ELEMENTS(own_purposes); i++) {
        const char *to = own_table(layout, own_purposes[i]);
        moved = !tables[i]
            || (session_do(session, sql_statement(store->writer, "clear", "table", to), error)
                && session_do(session,
                              copy_rows(store, tables[i], to, g_str_equal(own_purposes[i], "undo"),
                                        sql_word(store->writer, "always")),
                              error));
    }
    return moved && move_jobs(store, former, error)
        && (!has_old || state_write_target(store, &state.target, error)) && state_drop_target(former, error)
        && session_commit(session, error);
}

void drop_former_tables(const Store *store, const Store *former)
{
    gboolean is_used = FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(own_purposes); i++) {
        g_autofree char *name = own_table_name(own_purposes[i], former->home);
        const char *table = sql_table(store->writer, &(Table){.schema = former->home->schema, .name = name});
        gboolean any = TRUE;
        if (store_has_table(former, name)
            && session_has_row(store->session, table, sql_word(store->writer, "always"), &any, NULL) && !any)
            session_do(store->session, sql_statement(store->writer, "drop_table", "table", table), NULL);
    }
    /* The format comes first in the list, and goes last. */
    for (size_t i = 1; !is_same_schema(store, former) && shared_tables[i]; i++)
        is_used =
            !has_rows(former, shared_tables[i], sql_word(store->writer, "always"), &is_used, NULL) || is_used;
    for (guint i = g_strv_length((GStrv)shared_tables);
         !is_same_schema(store, former) && !is_used && i-- > 0;)
        if (has_shared(former, shared_tables[i]))
            session_do(
                store->session,
                sql_statement(store->writer, "drop_table", "table", shared_table(former, shared_tables[i])),
                NULL);
}

gboolean has_former_job(const Store *store, gboolean *found, GError **error)
{
    *found = FALSE;
    return !store->job->renamed_from
        || has_job_state(store, sql_text(store->writer, store->job->renamed_from), TRUE, found, error);
}

gboolean move_job(const Store *store, GError **error)
{
    Writer *writer = store->writer;
    const char *former = sql_text(writer, store->job->renamed_from);
    g_autofree char *marks = own_table_name("marks", store->home);
    gboolean clashes, is_paused = FALSE;
    gint64 last = 0;
    if (!session_begin(store->session, NULL, error)
        || !has_job_state(store, writer_value(writer, "job"), FALSE, &clashes, error))
        return FALSE;
    if (clashes) {
        error_set(error, ERROR_WRONG,
                  "renamed_from: both %s and %s have run, and scdd will not merge their states",
                  store->job->renamed_from, store->job->name);
        return error_hint(error, "take `renamed_from` out to go on with that of %s", store->job->name);
    }
    /* Runs that failed under the new name come after the old ones. */
    gboolean moved =
        session_number(store->session, sql_statement(writer, "last_of_both_jobs", "former", former), &last,
                       error)
        && session_do(store->session,
                      sql_statement(writer, "renumber_runs", "number", number_text(last).text), error)
        && has_rows(store, "pauses", is_job(store, former), &is_paused, error)
        && (!is_paused || pause_write(store, store->job->name, FALSE, error));
    for (size_t i = 0; moved && i < G_N_ELEMENTS(tables_of_jobs); i++)
        moved = !has_shared(store, tables_of_jobs[i])
            || session_do(store->session,
                          sql_statement(writer, "rename_job", "table", shared_table(store, tables_of_jobs[i]),
                                        "former", former),
                          error);
    return moved
        && (!store_has_table(store, marks)
            || session_do(
                store->session,
                sql_statement(writer, "rename_job", "table",
                              sql_table(writer, &(Table){.schema = store->home->schema, .name = marks}),
                              "former", former),
                error))
        && session_commit(store->session, error);
}
