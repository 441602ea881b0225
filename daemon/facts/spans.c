#include "facts/spans.h"

#include "facts/moments.h"
#include "layout/columns.h"
#include "layout/facts.h"
#include "layout/keys.h"
#include "layout/versions.h"
#include "load/writes.h"
#include "source/row_faults.h"
#include "sqlgen/list.h"
#include "store/work.h"

gboolean note_changed_keys(const Dimension *dim, const char *table, const char *which, GError **error)
{
    return session_do(dim->session,
                      sql_statement(dim->writer, "note_changed_keys", "table", table, "which", which), error);
}

gboolean note_target_keys(const Dimension *dim, const char *condition, GError **error)
{
    return !dim->layout->target->exists
        || session_do(dim->session, sql_statement(dim->writer, "note_target_keys", "condition", condition),
                      error);
}

const char *has_usable_key(const Layout *layout, const FactTable *fact)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    for (guint i = 0; i < layout->key_count; i++) {
        const char *value = sql_member(writer, "d", ((const Column *)fact->key->pdata[i])->name),
                   *too_long = too_large(layout, FIELD_AT(layout, i), fact->key->pdata[i], value);
        sql_add(terms, sql_piece(writer, "is_not_null", value));
        sql_add(terms, too_long ? sql_piece(writer, "not", too_long) : NULL);
    }
    return sql_all(terms);
}

gboolean note_fact_keys(const Dimension *dim, const FactTable *fact, const char *condition, gboolean changed,
                        GError **error)
{
    const Layout *layout = dim->layout;
    SqlList values = sql_list(dim->writer);
    for (guint i = 0; i < layout->key_count; i++)
        sql_add(values, fact_key(layout, fact, "d", i));
    return session_do(dim->session,
                      sql_statement(dim->writer, "note_fact_keys", "table",
                                    sql_table(dim->writer, fact->table), "values", sql_commas(values),
                                    "changed", changed ? "1" : "0", "infers",
                                    fact->fact->infer && layout->inputs->len ? "1" : "0", "condition",
                                    sql_piece(dim->writer, "both", condition, has_usable_key(layout, fact))),
                      error);
}

gboolean gather_noted_keys(const Dimension *dim, gint64 *count, GError **error)
{
    return work_begin(dim, WORK_FACT_KEYS, error)
        && session_write(dim->session, sql_plain(dim->writer, "gather_noted_keys"), count, error)
        && work_analyze(dim, WORK_FACT_KEYS, *count, error);
}

/* The columns that tell when a version holds, under their own names. */
static const char *validity_columns(const Layout *layout,
                                    const char *(*value_of)(const Layout *layout, const Column *column))
{
    SqlList values = sql_list(layout->writer);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        const Field *field = layout_field_of(layout, column);
        if (field ? field->role == ROLE_KEY : layout_is_own(layout, column))
            sql_add(values,
                    sql_piece(layout->writer, "as", value_of(layout, column),
                              sql_name(layout->writer, column->name)));
    }
    return sql_commas(values);
}

static const char *value_now(const Layout *layout, const Column *column)
{
    return target_column(layout, "d", column);
}

/* A version that is still to be inserted has no surrogate key yet. */
static const char *value_inserted(const Layout *layout, const Column *column)
{
    return column == layout->surrogate_key ? null_like(layout->writer, column)
                                           : writes_to(layout, column).inserted;
}

static gboolean add_versions(const Dimension *dim, const char *keys, const char *from, const char *doomed,
                             GError **error)
{
    const Layout *layout = dim->layout;
    const char *no_time = sql_piece(dim->writer, "null_as", writer_value(dim->writer, "work_time"));
    return session_do(dim->session,
                      sql_statement(dim->writer, "list_key_versions", "listed_keys", keys, "from", from,
                                    "same_key", target_key_equals(layout, "d", "k"), "start",
                                    layout->plain ? no_time : version_start(layout, "d"), "end",
                                    version_end(layout, "d"), "takes_facts", version_takes_facts(layout, "d"),
                                    "doomed", doomed, "k_key", key_columns(layout, "k")),
                      error);
}

gboolean list_versions_of_keys(const Dimension *dim, const Pending *pending, GError **error)
{
    Writer *writer = dim->writer;
    const char *from = !pending
        ? writer_value(writer, "target")
        : sql_format(
            writer, "(%s)",
            sql_inline(
                writer,
                sql_statement(writer, "versions_beside", "table", pending->table, "which", pending->which,
                              "match", pending->match, "doomed", pending->doomed, "values",
                              validity_columns(dim->layout, pending->are_changes ? next_value : value_now))));
    return work_begin(dim, WORK_VERSIONS, error)
        && (!dim->layout->target->exists
            || add_versions(dim, work_table(dim, WORK_FACT_KEYS), from, pending ? "d.scdd_doomed" : "0",
                            error));
}

gboolean add_future_versions(const Dimension *dim, GError **error)
{
    const char *from = sql_inline(dim->writer,
                                  sql_statement(dim->writer, "future_versions", "values",
                                                validity_columns(dim->layout, value_inserted)));
    return add_versions(dim, work_table(dim, WORK_FACT_KEYS), sql_format(dim->writer, "(%s)", from), "0",
                        error);
}

gboolean add_inferred_versions(const Dimension *dim, GError **error)
{
    return add_versions(dim, sql_word(dim->writer, "inferred_keys"), writer_value(dim->writer, "target"), "0",
                        error);
}

gboolean make_spans(const Dimension *dim, const char *which, Spans *spans, GError **error)
{
    Writer *writer = dim->writer;
    gint64 count;
    return work_begin(dim, WORK_SPANS, error)
        && session_write(
               dim->session,
               sql_statement(writer,
                             session_can(dim->session, "has_windows") ? "make_spans_by_window" : "make_spans",
                             "which", sql_piece(writer, which, "w"), "which_other",
                             sql_piece(writer, which, "o"), "same_key", keys_equal(dim->layout, "o", "w"),
                             "order", sql_piece(writer, "ascending", "w.starts")),
               &count, error)
        && work_analyze(dim, WORK_SPANS, count, error)
        && find_long_histories(dim, count, &spans->are_long, error);
}
