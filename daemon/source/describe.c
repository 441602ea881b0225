#include "source/describe.h"

#include "session/catalog.h"
#include "source/relation.h"

#include <string.h>

typedef struct {
    Session *session;
    const char *work_schema;
    gboolean exactly;
    gboolean only_reads; /* nothing is loaded on this connection, so it may be read-only */
} Describer;

/* A driver may make up a length or a scale, so each column is taken to be as wide as its kind can be. */
static gboolean describe_roughly(Session *session, const char *from, Table *columns, GError **error)
{
    if (!catalog_describe_by_driver(session, from, columns, error))
        return FALSE;
    for (guint i = 0; i < columns->columns->len; i++) {
        Column *column = table_column_at(columns, i);
        column->type[strcspn(column->type, "(")] = '\0';
        dialect_read_type(session->dialect, column);
        column->length = 0;
    }
    return TRUE;
}

/* The catalog knows types as DDL needs them, so the query becomes an empty temporary table for a moment. */
static gboolean describe_query(const Describer *describer, const char *from, Table *columns, GError **error)
{
    Session *session = describer->session;
    Writer *writer = session->writer;
    if (!describer->exactly || !sql_has(writer, "create_shape"))
        return catalog_describe_by_driver(session, from, columns, error);
    const char *schema = dialect_fact(session->dialect, "temporary_schema");
    g_autoptr(Table) shape = table_new(schema ? schema : describer->work_schema, "scdd_shape");
    const char *name = sql_table(writer, shape);
    g_autoptr(GError) cause = NULL;
    if (!session_do(session, sql_statement(writer, "create_shape", "table", name, "from", from), &cause)) {
        if (describer->only_reads && session_failed_with(session, "read_only_codes"))
            return describe_roughly(session, from, columns, error);
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    if (!(catalog_describe(session, shape, error)
          && catalog_describe_collations(session, shape, session->job->key, error)
          && session_do(session, sql_statement(writer, "drop_shape", "table", name), error)))
        return FALSE;
    for (guint i = 0; i < shape->columns->len; i++)
        if (!g_str_equal(table_column_at(shape, i)->name, "scdd_shape_n"))
            table_add_like(columns, table_column_at(shape, i)->name, table_column_at(shape, i));
    return TRUE;
}

static gboolean describe_base(const Describer *describer, Input *input, GError **error)
{
    Session *session = describer->session;
    Table *base = writer_own(session->writer, input->table ? table_copy(input->table) : table_new(NULL, ""),
                             table_free);
    input->base = base;
    if (input->table && describer->exactly)
        return catalog_describe(session, base, error)
            && catalog_describe_collations(session, base, session->job->key, error);
    return describe_query(describer, source_from(session->writer, input), base, error)
        || session_blame_job(session, "source.query", error);
}

static gboolean describe_shape(const Describer *describer, Input *input, GError **error)
{
    Session *session = describer->session;
    const GPtrArray *compute = input->source->compute;
    g_autoptr(Table) computed = table_new(NULL, "");
    if (compute && compute->len
        && !describe_query(
            describer, sql_piece(session->writer, "query_as_table", source_computed(session->writer, input)),
            computed, error))
        return session_blame_job(
            session, input->source->where ? "source.compute or source.where" : "source.compute", error);
    Table *shape = writer_own(session->writer, table_new(NULL, ""), table_free);
    input->shape = shape;
    for (guint i = 0; i < input->base->columns->len; i++) {
        const Column *column = table_column_at(input->base, i),
                     *replacement = table_find(computed, column->name, NULL);
        gboolean replaced = replacement && table_find(input->base, replacement->name, NULL) == column;
        table_add_like(shape, column->name, replaced ? replacement : column);
    }
    for (guint i = 0; i < computed->columns->len; i++)
        if (!table_find(input->base, table_column_at(computed, i)->name, NULL))
            table_add_like(shape, table_column_at(computed, i)->name, table_column_at(computed, i));
    return TRUE;
}

static gboolean check_where(Session *session, const Input *input, GError **error)
{
    Writer *writer = session->writer;
    g_autoptr(Table) unused = table_new(NULL, "");
    return !input->source->where
        || session_describe(session,
                            sql_statement(writer, "describe_query", "from",
                                          sql_format(writer, "%s r", source_relation(writer, input))),
                            unused, error)
        || session_blame_job(session, "source.where", error);
}

Input *describe_source(Session *session, const GPtrArray *usual, const Source *source,
                       const char *work_schema, gboolean exactly, GError **error)
{
    Writer *writer = session->writer;
    Input input = {.source = source};
    if (source->table
        && !(input.table = writer_own(
                 writer, catalog_require(session, usual, "source table", source->table, error), table_free)))
        return NULL;
    Describer describer = {session, work_schema, exactly, source->connection != NULL};
    gboolean described = describe_base(&describer, &input, error) && describe_shape(&describer, &input, error)
        && (!exactly || (check_where(session, &input, error) && bind_input(writer, &input, error)));
    return described ? writer_copy(writer, &input) : NULL;
}
