#include "load/missing.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/versions.h"
#include "sqlgen/list.h"
#include "store/work.h"

int type_of_delete(const Layout *layout)
{
    return layout->plain || layout->deleted.column ? ROW_UNDECIDED : ROW_DELETED;
}

static Statement *scope_statement(const Layout *layout, const Staged *staged)
{
    Writer *writer = layout->writer;
    SqlList names = sql_list(writer), values = sql_list(writer), grouped = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (!field->in_scope)
            continue;
        const char *value = work_column(writer, "s", field->column);
        sql_add(names, work_column(writer, NULL, field->column));
        sql_add(values, value);
        sql_add(grouped, value);
        const char *exact = for_kind(writer, "told_apart", field->column, value);
        /* Virtuoso loses groups if a column is named twice. */
        sql_add(grouped, field->role == ROLE_KEY || g_str_equal(exact, value) ? NULL : exact);
    }
    return sql_statement(writer, "find_scope", "names", sql_commas(names), "values", sql_commas(values),
                         "grouped", sql_commas(grouped), "source", staged->rows);
}

static const char *join_scope(const Layout *layout)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer), of_version = sql_list(writer), of_scope = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (!field->in_scope)
            continue;
        const char *held = target_column(layout, "d", field->column),
                   *listed = work_column(writer, "p", field->column);
        if (field->role == ROLE_KEY) {
            sql_add(terms, sql_piece(writer, "equal", held, listed));
            continue;
        }
        sql_add(terms,
                sql_piece(writer, sql_for_kind(writer, "same_order", field->column->kind), held, listed));
        sql_add(terms, same_value(writer, field->column, held, listed));
        sql_add(of_version, for_kind(writer, "exact", field->column, held));
        sql_add(of_scope, for_kind(writer, "exact", field->column, listed));
    }
    if (of_scope.items->len && dialect_piece(writer_dialect(writer), "join_scope_by_bucket"))
        return sql_piece(writer, "join_scope_by_bucket", sql_all(terms), sql_commas(of_scope),
                         sql_commas(of_version));
    return terms.items->len ? sql_piece(writer, "join_scope", sql_all(terms)) : "";
}

static const char *is_live_key(const Layout *layout)
{
    SqlList terms = sql_list(layout->writer);
    sql_add(terms, writer_value(layout->writer, "d_has_key"));
    sql_add(terms, version_is_current(layout));
    sql_add(terms, version_is_real(layout));
    return sql_all(terms);
}

static Statement *missing_statement(const Layout *layout, const char *source)
{
    Writer *writer = layout->writer;
    SqlList simple = sql_list(writer);
    sql_add(simple,
            type_of_delete(layout) == ROW_DELETED
                ? sql_piece(writer, "less", writer_value(writer, "d_start"), writer_value(writer, "run_tick"))
                : sql_word(writer, "never"));
    sql_add(simple, version_has_number(layout));
    return sql_statement(writer, "find_missing", "simple", sql_all(simple), "join_scope", join_scope(layout),
                         "source", source, "same_key", target_key_equals(layout, "d", "s"), "live",
                         is_live_key(layout), "s_key", work_column(writer, "s", FIELD_AT(layout, 0)->column));
}

gboolean find_missing(const Dimension *dim, const Staged *staged, gboolean by_index, GError **error)
{
    const Source *source = dim->job->source;
    if (dim->layout->feed != FEED_SNAPSHOT)
        return TRUE;
    if (source->scope
        && !(work_begin(dim, WORK_SCOPE, error)
             && session_do(dim->session, scope_statement(dim->layout, staged), error)))
        return FALSE;
    if (source->on_missing == ON_MISSING_KEEP || !session_needs(dim->session, staged->says_who_is_missing))
        return TRUE;
    if (!by_index || !uses_work(dim->layout, WORK_PRESENT))
        return session_do(dim->session, missing_statement(dim->layout, staged->lazy_rows), error);
    return work_begin(dim, WORK_PRESENT, error)
        && session_do(dim->session,
                      sql_statement(dim->writer, "list_present_keys", "source", staged->lazy_rows), error)
        && session_do(dim->session, missing_statement(dim->layout, work_table(dim, WORK_PRESENT)), error);
}

gboolean count_live(const Dimension *dim, gboolean in_scope, gint64 *live, GError **error)
{
    return session_number(dim->session,
                          sql_statement(dim->writer, "count_live", "join_scope",
                                        in_scope ? join_scope(dim->layout) : "", "live",
                                        is_live_key(dim->layout)),
                          live, error);
}

gboolean count_live_up_to(const Dimension *dim, gint64 enough, gint64 *live, GError **error)
{
    Writer *writer = dim->writer;
    if (!*dialect_piece(dim->session->dialect, "limit")
        || dialect_replaces(dim->session->dialect, "count_live"))
        return count_live(dim, TRUE, live, error);
    /* The oldest versions are mostly closed. */
    const Column *surrogate = dim->layout->surrogate_key;
    gboolean has_order =
        surrogate && table_is_unique_on(dim->layout->target, surrogate) && !*join_scope(dim->layout);
    return session_number(dim->session,
                          sql_statement(writer, "count_some_live", "join_scope", join_scope(dim->layout),
                                        "ordered", has_order ? sql_word(writer, "newest_versions_first") : "",
                                        "live", is_live_key(dim->layout), "most", number_text(enough).text),
                          live, error);
}
