/* The versions of a key, or the dimension at a time. */
#include "base/error.h"
#include "base/names.h"
#include "engine/inspect.h"
#include "engine/run.h"

typedef struct {
    Run *run;
    GStrv own_columns;
    VersionListener listener;
    gpointer data;
} Showing;

static Statement *page_of_versions(Range range, gpointer showing)
{
    return plan_list_versions(&((Showing *)showing)->run->plan, range);
}

static gboolean show_version(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    enum { START, END, TOMBSTONE, VALUES };
    const Showing *showing = data;
    const Layout *layout = showing->run->layout;
    json_auto_t *values = json_object(), *key = json_object();
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        json_object_set_new(values, column->name, value_to_json(column, cursor_text(row, VALUES + i)));
    }
    for (guint i = 0; i < layout->key_count; i++)
        json_object_set(key, FIELD_AT(layout, i)->column->name,
                        json_object_get(values, FIELD_AT(layout, i)->column->name));
    ShownVersion version = {values,     key,        showing->own_columns,
                            MICROS_MIN, MICROS_MAX, cursor_number(row, TOMBSTONE) != 0};
    parse_database_time(cursor_text(row, START), &version.start, NULL);
    if (cursor_text(row, END))
        parse_database_time(cursor_text(row, END), &version.end, NULL);
    showing->listener(&version, showing->data);
    return TRUE;
}

static GStrv own_columns_of(const Layout *layout)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < layout->target->columns->len; i++)
        if (layout_is_own(layout, table_column_at(layout->target, i)))
            g_strv_builder_add(names, table_column_at(layout->target, i)->name);
    return g_strv_builder_end(names);
}

gboolean engine_show(const Job *job, GStrv key, Moment as_of, VersionListener listener, gpointer data,
                     GError **error)
{
    if (key[0] && g_strv_length(key) != names_count(job->key)) {
        g_autofree char *columns = g_strjoinv(" ", job->key);
        error_set(error, ERROR_WRONG, "the key has %u %s, and %u values were given", names_count(job->key),
                  job->key[1] ? "columns" : "column", g_strv_length(key));
        return error_hint(error, "give one value for each of: %s", columns);
    }
    g_auto(Run) run = {.job = job, .dry = TRUE};
    if (!(run_open(&run, error) && run_describe_target(&run, error) && work_prepare(&run, error)
          && run_begin(&run, error) && work_begin(&run, WORK_COPY, error)))
        return FALSE;
    g_auto(GStrv) own_columns = own_columns_of(run.layout);
    Statement *copy = plan_copy_versions(&run.plan, key, as_of, error);
    Range range;
    return copy && session_do(run.session, copy, error)
        && session_range(run.session, work_table(&run, WORK_COPY), &range, error)
        && session_read_pages(
               run.session, range,
               &(Pager){page_of_versions, show_version, NULL, &(Showing){&run, own_columns, listener, data}},
               error);
}
