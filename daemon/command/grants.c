#include "command/grants.h"

#include "base/error.h"
#include "command/open.h"
#include "layout/tables.h"
#include "session/catalog.h"
#include "source/marks.h"
#include "sqlgen/list.h"
#include "store/counts.h"

#include <string.h>

typedef struct {
    const char *object; /* as GRANT names it */
    const Table *table; /* or NULL */
    const char *trial;  /* the statement that tries it, for what is no table */
    const char *name;   /* for that statement */
    const char *for_runs,
        *for_others;      /* privileges, with spaces between them; the others are undo, resume and erase */
    const Column *column; /* the only one that is updated, or NULL */
} Need;

typedef struct {
    const Store *store;
    GArray *needs;
} Needs;

static void need_other(const Needs *needs, const char *piece, const char *trial, const char *name,
                       const char *quoted)
{
    Writer *writer = needs->store->writer;
    g_auto(GStrv) words = name && dialect_piece(writer_dialect(writer), piece)
        ? g_strsplit(sql_piece(writer, piece, quoted), " ON ", 2)
        : NULL;
    for (guint i = 0; words && i < needs->needs->len; i++)
        if (g_strcmp0(g_array_index(needs->needs, Need, i).trial, trial) == 0
            && g_str_equal(g_array_index(needs->needs, Need, i).object, words[1]))
            return;
    if (words)
        g_array_append_vals(needs->needs,
                            &(Need){sql_format(writer, "%s", words[1]), NULL, trial,
                                    sql_format(writer, "%s", name), sql_format(writer, "%s", words[0]), "",
                                    NULL},
                            1);
}

static void need_table(const Needs *needs, const Table *table, const char *for_runs, const char *for_others,
                       const Column *column)
{
    Writer *writer = needs->store->writer;
    if (table->schema)
        need_other(needs, "schema_grant", "try_schema", table->schema, sql_name(writer, table->schema));
    g_array_append_vals(
        needs->needs, &(Need){sql_table(writer, table), table, NULL, NULL, for_runs, for_others, column}, 1);
}

static void need_own(const Needs *needs, const char *name, const char *for_runs, const char *for_others)
{
    Table *table = writer_own(needs->store->writer, table_new(needs->store->home->schema, name), table_free);
    table->exists = store_has_table(needs->store, name);
    need_table(needs, table, for_runs, for_others, NULL);
}

static void need_of_target(const Needs *needs, const char *purpose, gboolean is_wanted, const char *for_runs,
                           const char *for_others)
{
    g_autofree char *name = own_table_name(purpose, needs->store->home);
    if (is_wanted || store_has_table(needs->store, name))
        need_own(needs, name, for_runs, for_others);
}

#define EVERYTHING "SELECT INSERT UPDATE DELETE"

static void need_own_tables(const Needs *needs, const Layout *layout)
{
    const Job *job = needs->store->job;
    gboolean has_progress = job->facts || job->feeds
        || (job->source && (job->source->watermark.column || job->source->snapshot_at.column));
    need_own(needs, "scdd_format", "SELECT", "");
    need_own(needs, "scdd_targets", "SELECT INSERT UPDATE", "");
    need_own(needs, "scdd_jobs", has_progress ? "SELECT INSERT UPDATE" : "SELECT", "");
    need_own(needs, "scdd_pauses", "SELECT", "INSERT DELETE");
    need_own(needs, "scdd_runs", EVERYTHING, "");
    need_own(needs, "scdd_rejects",
             job->on_bad_row == ON_BAD_ROW_REJECT ? "SELECT INSERT DELETE" : "SELECT DELETE", "");
    if (has_extra_counts(job))
        need_own(needs, "scdd_counts", "SELECT INSERT DELETE", "");
    need_of_target(needs, "undo", TRUE, "SELECT INSERT DELETE", "UPDATE");
    need_of_target(needs, "memory", layout && remembers_rows(layout), EVERYTHING, "");
    need_of_target(needs, "marks", layout && may_need_marks(layout), "SELECT INSERT DELETE", "");
    need_of_target(needs, "erased", FALSE, "SELECT", job->personal ? "INSERT UPDATE DELETE" : "");
}

/* A table that the account cannot see is needed all the same. */
static const Table *named_table(const Store *store, const char *written)
{
    return writer_own(store->writer, catalog_find(store->session, store->usual, written, NULL), table_free);
}

static void need_sequence(const Needs *needs, const Layout *layout)
{
    const Store *store = needs->store;
    g_autofree char *serial = NULL;
    if (layout->surrogate == SURROGATE_AUTOMATIC && layout->surrogate_key->has_default)
        session_text(store->session,
                     sql_statement(store->writer, "find_serial_sequence", "table_text",
                                   sql_text(store->writer, sql_table(store->writer, store->target)),
                                   "name_text", sql_text(store->writer, layout->surrogate_key->name)),
                     &serial, NULL);
    const char *sequence = serial ? serial : layout->sequence;
    if (sequence)
        need_other(needs, "sequence_grant", "try_sequence", sequence, sequence);
}

/* `layout` is NULL if the job cannot be fitted to its tables. */
static GArray *list_needs(const Store *store, const Layout *layout)
{
    const Job *job = store->job;
    Needs needs = {store, writer_own(store->writer, g_array_new(FALSE, FALSE, sizeof(Need)), g_array_unref)};
    g_autofree char *database = NULL;
    session_text(store->session, sql_plain(store->writer, "current_database"), &database, NULL);
    const char *place = database ? database : store->home->schema;
    if (place)
        need_other(&needs, "temporary_grant", "try_temporary", place, sql_name(store->writer, place));
    for (guint i = 0; job_source_at(job, i); i++) {
        const Source *source = job_source_at(job, i);
        const Table *table = source->table && !source->connection ? named_table(store, source->table) : NULL;
        if (table)
            need_table(&needs, table, source->after_load == AFTER_LOAD_DELETE ? "SELECT DELETE" : "SELECT",
                       "", NULL);
    }
    gboolean removes =
        job->apply == APPLY_REBUILD || (layout && removes_rows(layout) && !layout->deleted.column);
    need_table(&needs, store->target, removes ? EVERYTHING : "SELECT INSERT UPDATE", removes ? "" : "DELETE",
               NULL);
    if (layout)
        need_sequence(&needs, layout);
    for (guint i = 0; job->facts && i < job->facts->len; i++) {
        const Table *table = layout ? FACT_AT(layout, i)->table
                                    : named_table(store, ((const Fact *)job->facts->pdata[i])->table);
        const Column *column = layout ? FACT_AT(layout, i)->pointer : NULL;
        for (guint j = 0; column && j < table->columns->len; j++)
            column = table_column_at(table, j)->updates_itself ? NULL : column;
        if (table)
            need_table(&needs, table, layout ? "SELECT UPDATE" : "SELECT", "", column);
    }
    need_own_tables(&needs, layout);
    return needs.needs;
}

static const char *unquoted(Writer *writer, const char *text, size_t length)
{
    gboolean is_quoted = length >= 2 && strchr("'\"`", *text) && text[length - 1] == *text;
    return sql_name(writer, sql_format(writer, "%.*s", (int)length - 2 * is_quoted, text + is_quoted));
}

/* "etl", or where accounts have hosts "etl@10.0.0.%". */
static const char *quote_account(Writer *writer, const char *account)
{
    const char *at = strrchr(account, '@');
    return sql_piece(
        writer, "account", unquoted(writer, account, at ? (size_t)(at - account) : strlen(account)),
        at ? unquoted(writer, at + 1, strlen(at + 1)) : sql_name(writer, "%"), sql_name(writer, account));
}

static Statement *grant(Writer *writer, const Need *need, const char *privileges, const char *account)
{
    g_auto(GStrv) words = g_strsplit(privileges, need->table ? " " : "\n", -1);
    SqlList listed = sql_list(writer);
    for (GStrv word = words; *word; word++)
        if (**word)
            sql_add(listed,
                    need->column && g_str_equal(*word, "UPDATE")
                        ? sql_format(writer, "%s (%s)", *word, sql_name(writer, need->column->name))
                        : sql_format(writer, "%s", *word));
    return sql_statement(writer, "grant", "privileges", sql_join(listed, ", "), "object", need->object,
                         "account", account);
}

gboolean play_grants(const Store *store, const Layout *layout, const char *account, GError **error)
{
    Writer *writer = store->writer;
    if (!*account || !sql_has(writer, "grant"))
        return error_set(error, ERROR_WRONG, "--grant: %s",
                         *account ? "this engine has no accounts" : "give the account's name");
    GArray *needs = list_needs(store, layout);
    if (store->job->personal && !store_has_own_table(store, "erased"))
        need_of_target(&(Needs){store, needs}, "erased", TRUE, EVERYTHING, "");
    for (guint i = 0; i < needs->len; i++) {
        const Need *need = &g_array_index(needs, Need, i);
        if (!session_do(store->session,
                        grant(writer, need,
                              *need->for_others
                                  ? sql_format(writer, "%s %s", need->for_runs, need->for_others)
                                  : need->for_runs,
                              quote_account(writer, account)),
                        error))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_denied(const Store *store, Statement *trial)
{
    return !session_do(store->session, trial, NULL) && session_failed_with(store->session, "denied_codes");
}

/* A trial writes no row. An account may have a privilege on some columns only, so one that works is enough.
 */
static gboolean lacks(const Store *store, const Need *need, const char *privilege)
{
    Writer *writer = store->writer;
    if (!need->table)
        return is_denied(store,
                         sql_statement(writer, need->trial, "name", need->object, "place",
                                       sql_name(writer, need->name), "name_text",
                                       sql_text(writer, need->name)));
    g_autofree char *verb = g_ascii_strdown(privilege, -1);
    g_autoptr(Table) table = table_new(need->table->schema, need->table->name);
    gboolean names_column = g_str_equal(verb, "insert") || g_str_equal(verb, "update"), is_tried = FALSE;
    if (!names_column)
        return is_denied(store,
                         sql_statement(writer, sql_format(writer, "try_%s", verb), "table", need->object));
    if (need->table->exists)
        catalog_describe(store->session, table, NULL);
    for (guint i = 0; i < table->columns->len; i++) {
        const Column *column = table_column_at(table, i);
        if (column->generated || column->fills_itself
            || (need->column && !g_str_equal(need->column->name, column->name)))
            continue;
        if (!is_denied(store,
                       sql_statement(writer, sql_format(writer, "try_%s", verb), "table", need->object,
                                     "name", sql_name(writer, column->name))))
            return FALSE;
        is_tried = TRUE;
    }
    return is_tried;
}

static void note_lacking(const Store *store, const Need *need, const char *privileges, SqlList lacking)
{
    g_auto(GStrv) words = g_strsplit(privileges, need->table ? " " : "\n", -1);
    for (GStrv word = words; *word; word++)
        if (lacks(store, need, *word))
            sql_add(lacking,
                    sql_format(store->writer, "%s on %s%s", *word, need->object,
                               need->table && !need->table->exists ? " (if it exists)" : ""));
}

gboolean check_privileges(const Job *job, GPtrArray *warnings, GError **error)
{
    g_autoptr(Store) store = store_open(job, TO_INSPECT, NULL, error);
    if (!store || !dialect_fact(store->session->dialect, "denied_codes"))
        return store != NULL;
    const Dimension *dim = open_for_load(store, NULL);
    const GArray *needs = list_needs(store, dim ? dim->layout : NULL);
    SqlList for_runs = sql_list(store->writer), for_others = sql_list(store->writer);
    gboolean creates = FALSE;
    for (guint i = 0; i < needs->len; i++) {
        const Need *need = &g_array_index(needs, Need, i);
        note_lacking(store, need, need->for_runs, for_runs);
        note_lacking(store, need, need->for_others, for_others);
        creates |= need->table && !need->table->exists && g_str_has_prefix(need->table->name, "scdd_")
            && !strstr(need->table->name, "scdd_marks_");
    }
    g_autofree char *closed = NULL;
    if (!store->target->exists)
        session_text(store->session, about_table(store->writer, "find_closed_schema", store->target), &closed,
                     NULL);
    if (closed)
        sql_add(for_runs, sql_format(store->writer, "USAGE on SCHEMA %s", closed));
    if (creates && store->home->schema
        && is_denied(store,
                     sql_statement(store->writer, "try_create", "name_text",
                                   sql_text(store->writer, store->home->schema))))
        sql_add(for_runs, sql_format(store->writer, "CREATE in %s, for scdd's tables", store->home->schema));
    if (for_others.items->len)
        g_ptr_array_add(warnings,
                        g_strdup_printf("the account lacks %s, which undo, resume or erase needs",
                                        sql_join(for_others, ", ")));
    if (!for_runs.items->len)
        return TRUE;
    error_set(error, ERROR_FAILED, "the account lacks the privilege %s", sql_join(for_runs, ", "));
    return error_hint(error, "have an administrator run the output of `scdd sql %s --setup --grant ACCOUNT`",
                      job->name);
}
