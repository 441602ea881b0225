#include "session/catalog.h"

#include "base/error.h"
#include "base/names.h"

#include <string.h>

Statement *about_table(Writer *writer, const char *name, const Table *table)
{
    const char *quoted = sql_table(writer, table);
    return sql_statement(writer, name, "table", quoted, "table_text", sql_text(writer, quoted), "schema_text",
                         sql_text(writer, table->schema), "name_text", sql_text(writer, table->name));
}

static gboolean add_listed(const Cursor *row, gpointer listing, G_GNUC_UNUSED GError **error)
{
    const char *schema = cursor_text(row, 0), *name = cursor_text(row, 1);
    Table *table = table_new(schema && *schema ? schema : NULL, name ? name : "");
    table->exists = name && !cursor_number(row, 2);
    g_ptr_array_add(listing, table);
    return TRUE;
}

static gboolean read_from_driver(Cursor *result, RowReader reader, gpointer data, GError **error)
{
    g_autoptr(Cursor) cursor = result;
    GError *cause = NULL;
    while (cursor && cursor_next(cursor, &cause))
        reader(cursor, data, NULL);
    if (cause)
        g_propagate_error(error, cause);
    return cursor && !cause;
}

GPtrArray *catalog_list(Session *session, const char *schema, GError **error)
{
    Writer *writer = session->writer;
    g_autoptr(GPtrArray) listing = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    const char *name = schema ? "list_schema" : "list_tables";
    if (sql_has(writer, name))
        return session_read(session, sql_statement(writer, name, "schema", sql_text(writer, schema)),
                            add_listed, listing, error)
            ? g_steal_pointer(&listing)
            : NULL;
    if (!read_from_driver(db_list_tables(session->db, error), add_listed, listing, error))
        return NULL;
    /* A driver does not tell which schemas a bare name reaches, so such a name is left bare. */
    for (guint i = listing->len; i-- > 0;) {
        Table *table = listing->pdata[i];
        if (!schema)
            g_clear_pointer(&table->schema, g_free);
        else if (!table->schema || !names_alike(table->schema, schema))
            g_ptr_array_remove_index(listing, i);
    }
    return g_steal_pointer(&listing);
}

const Table *catalog_listed(const GPtrArray *listing, const char *schema, const char *name)
{
    for (guint i = 0; i < listing->len; i++) {
        const Table *table = listing->pdata[i];
        if (g_str_equal(table->name, name) && g_strcmp0(table->schema, schema) == 0)
            return table;
    }
    return NULL;
}

static gboolean match_listed(const GPtrArray *listing, const char *name, const Table **found, GError **error)
{
    const Table *rival = NULL;
    *found = NULL;
    for (guint i = 0; i < listing->len; i++) {
        const Table *table = listing->pdata[i];
        if (!table->exists || !names_alike(table->name, name))
            continue;
        if (g_str_equal(table->name, name)) {
            *found = table;
            return TRUE;
        }
        if (!*found)
            *found = table;
        else if (!g_str_equal(table->name, (*found)->name))
            rival = table;
    }
    if (!rival)
        return TRUE;
    error_set(error, ERROR_WRONG, "\"%s\" could be the table %s or %s", name, (*found)->name, rival->name);
    return error_hint(error, "write the name exactly as the database has it");
}

static Table *copy_of(const Table *listed)
{
    Table *table = table_new(listed->schema, listed->name);
    table->exists = TRUE;
    return table;
}

Table *catalog_find(Session *session, const GPtrArray *usual, const char *written, GError **error)
{
    const Table *found;
    if (!match_listed(usual, written, &found, error))
        return NULL;
    if (found)
        return copy_of(found);
    const char *dot = strchr(written, '.');
    g_autofree char *schema = dot ? g_strndup(written, dot - written) : NULL;
    if (!dot)
        return session_text(session, sql_plain(session->writer, "current_schema"), &schema, error)
            ? table_new(schema, written)
            : NULL;
    g_autoptr(GPtrArray) listing = catalog_list(session, schema, error);
    if (!listing || !match_listed(listing, dot + 1, &found, error))
        return NULL;
    if (found)
        return copy_of(found);
    if (listing->len || !sql_has(session->writer, "list_schema"))
        return table_new(listing->len ? ((Table *)listing->pdata[0])->schema : schema, dot + 1);
    error_set(error, ERROR_WRONG, "%s: there is no schema \"%s\"", written, schema);
    error_hint(error, "create the schema, or correct the name");
    return NULL;
}

Table *catalog_require(Session *session, const GPtrArray *usual, const char *setting, const char *written,
                       GError **error)
{
    g_autoptr(Table) table = catalog_find(session, usual, written, error);
    if (!table || table->exists)
        return g_steal_pointer(&table);
    g_autofree const char **names = g_new0(const char *, usual->len + 1);
    for (guint i = 0; i < usual->len; i++)
        names[i] = ((Table *)usual->pdata[i])->exists ? ((Table *)usual->pdata[i])->name : "";
    const char *nearest = names_nearest(written, names);
    error_set(error, ERROR_WRONG, "%s: \"%s\" does not exist", setting, written);
    if (nearest && *nearest)
        error_hint(error, "did you mean \"%s\"?", nearest);
    else
        error_hint(error,
                   "create it, or correct the name; one in another schema is written schema.name, and the "
                   "account needs SELECT on it");
    return NULL;
}

typedef struct {
    const Dialect *dialect;
    Table *table;
} Describing;

static gboolean mentions(const char *text, const char *word)
{
    return text && strcasestr(text, word);
}

static gboolean add_column(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    enum { NAME, TYPE, COLLATION, NULLABLE, KEY, DEFAULT, TRAITS };
    const Describing *describing = data;
    Column *column = table_add_column(describing->table, cursor_text(row, NAME),
                                      cursor_text(row, TYPE) ? cursor_text(row, TYPE) : "");
    const char *traits = cursor_text(row, TRAITS), *initial = cursor_text(row, DEFAULT);
    column->collation = g_strdup(cursor_text(row, COLLATION));
    column->required = g_strcmp0(cursor_text(row, NULLABLE), "NO") == 0;
    column->has_default = initial != NULL;
    column->initial = g_strdup(initial);
    column->fills_itself = mentions(traits, "auto_increment") || mentions(initial, ".nextval")
        || (mentions(initial, "(") && *initial != '\'' && !g_str_has_prefix(initial, "NULL"));
    column->generated = mentions(traits, " GENERATED");
    column->hidden = mentions(traits, "auto_increment") && mentions(traits, "INVISIBLE");
    column->updates_itself = mentions(traits, "on update");
    dialect_read_type(describing->dialect, column);
    return TRUE;
}

static gboolean count_digits_kept(Session *session, const char *from, Column *column, GError **error)
{
    Writer *writer = session->writer;
    const char *time = sql_piece(writer, "time_literal", "2000-01-01 00:00:00.111111");
    g_autofree char *kept = NULL;
    if (!session_text(
            session, sql_statement(writer, "try_fraction", "time", time, "type", column->type, "table", from),
            &kept, error))
        return FALSE;
    column->digits = kept && strchr(kept, '.') ? (int)strspn(strchr(kept, '.') + 1, "1") : 0;
    return TRUE;
}

gboolean catalog_describe_by_driver(Session *session, const char *from, Table *table, GError **error)
{
    Writer *writer = session->writer;
    if (!session_describe(session, sql_statement(writer, "describe_query", "from", from), table, error))
        return FALSE;
    for (guint i = 0; !sql_has(writer, "describe_table") && i < table->columns->len; i++) {
        Column *column = table_column_at(table, i), named = {.type = column->type};
        dialect_read_type(session->dialect, &named);
        /* A driver's name for a type is not always one that DDL takes. */
        if (column->kind == KIND_INTEGER && named.kind != KIND_INTEGER) {
            g_free(column->type);
            column->type = g_strdup(sql_word(writer, "bigint_type"));
        }
        if (column->kind == KIND_TIMESTAMP && !column->digits
            && !count_digits_kept(session, from, column, error))
            return FALSE;
    }
    return TRUE;
}

gboolean catalog_describe(Session *session, Table *table, GError **error)
{
    Writer *writer = session->writer;
    if (sql_has(writer, "describe_table"))
        return session_read(session, about_table(writer, "describe_table", table), add_column,
                            &(Describing){session->dialect, table}, error);
    return catalog_describe_by_driver(session, sql_table(writer, table), table, error);
}

static gboolean add_indexed(const Cursor *row, gpointer table, G_GNUC_UNUSED GError **error)
{
    if (cursor_text(row, 1) && cursor_text(row, 2))
        table_add_to_index(table, cursor_text(row, 1),
                           CLAMP(cursor_number(row, 0), INDEX_UNIQUE, INDEX_RESTRICTING),
                           cursor_text(row, 2));
    return TRUE;
}

gboolean catalog_describe_indexes(Session *session, Table *table, GError **error)
{
    if (sql_has(session->writer, "describe_indexes"))
        return session_read(session, about_table(session->writer, "describe_indexes", table), add_indexed,
                            table, error);
    return read_from_driver(db_list_indexes(session->db, table, error), add_indexed, table, error);
}

static void reference_free(gpointer data)
{
    Reference *reference = data;
    g_free(reference->table);
    g_free(reference->column);
    g_free(reference->referenced);
    g_free(reference);
}

static gboolean add_reference(const Cursor *row, gpointer references, G_GNUC_UNUSED GError **error)
{
    Reference *reference = g_new(Reference, 1);
    *reference = (Reference){g_strdup(cursor_text(row, 0)), g_strdup(cursor_text(row, 1)),
                             g_strdup(cursor_text(row, 2))};
    g_ptr_array_add(references, reference);
    return TRUE;
}

GPtrArray *catalog_list_references(Session *session, const Table *table, GError **error)
{
    g_autoptr(GPtrArray) references = g_ptr_array_new_with_free_func(reference_free);
    /* A dialect whose statement is empty has no foreign keys. */
    gboolean listed = dialect_statement(session->dialect, "find_references")
        ? session_read(session, about_table(session->writer, "find_references", table), add_reference,
                       references, error)
        : read_from_driver(db_list_referrers(session->db, table, error), add_reference, references, error);
    return listed ? g_steal_pointer(&references) : NULL;
}

gboolean catalog_describe_collations(Session *session, Table *table, GStrv names, GError **error)
{
    Writer *writer = session->writer;
    for (; names && *names && sql_has(writer, "describe_collation"); names++) {
        Column *column = table_find(table, *names, NULL);
        if (column && !column->collation
            && !session_text(session,
                             sql_statement(writer, "describe_collation", "table", sql_table(writer, table),
                                           "name", sql_name(writer, column->name)),
                             &column->collation, error))
            return FALSE;
    }
    return TRUE;
}

typedef struct {
    const Table *table;
    char **caveat;
} StorageCheck;

static gboolean judge_storage(const Cursor *row, gpointer data, GError **error)
{
    const StorageCheck *check = data;
    if (cursor_number(row, 0)) {
        error_set(error, ERROR_WRONG,
                  "%s is %s, which cannot roll back, so a failed run would leave half of its changes",
                  check->table->name, cursor_text(row, 1));
        return error_hint(error, "move the table to a storage engine with transactions, such as InnoDB");
    }
    if (check->caveat)
        *check->caveat = g_strdup(cursor_text(row, 1));
    return FALSE;
}

gboolean catalog_check_storage(Session *session, const Table *table, char **caveat, GError **error)
{
    return session_read(session, about_table(session->writer, "describe_storage", table), judge_storage,
                        &(StorageCheck){table, caveat}, error);
}
