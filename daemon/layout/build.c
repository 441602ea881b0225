#include "layout/build.h"

#include "layout/columns.h"
#include "layout/copies.h"
#include "layout/erased.h"
#include "layout/facts.h"
#include "layout/fit.h"
#include "layout/keys.h"
#include "layout/notes.h"
#include "layout/own_columns.h"
#include "layout/roles.h"
#include "layout/tables.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "sqlgen/list.h"

static Feed feed_of(const Job *job)
{
    if (!job->source)
        return job->feeds ? FEED_DATED : FEED_INTERVALS;
    if (job->source->mode == MODE_SNAPSHOT)
        return FEED_SNAPSHOT;
    return job->source->changed_at.column ? FEED_DATED : FEED_UNDATED;
}

static const char *list_work_columns(const Layout *layout, const char *owner)
{
    SqlList columns = sql_list(layout->writer);
    for (guint i = 0; i < layout->fields->len; i++)
        sql_add(columns, work_column(layout->writer, owner, FIELD_AT(layout, i)->column));
    for (guint i = 0; i < layout->notes->len; i++)
        sql_add(columns, order_column(layout->writer, owner, NOTE_AT(layout, i)->column));
    return sql_commas(columns);
}

static void define_tables(const Layout *layout)
{
    Writer *writer = layout->writer;
    writer_define(writer, "target", sql_table(writer, layout->target));
    writer_define(writer, "memory", own_table(layout, "memory"));
    writer_define(writer, "marks", own_table(layout, "marks"));
    writer_define(writer, "undo", own_table(layout, "undo"));
    writer_define(writer, "erased", own_table(layout, "erased"));
    const char *schema = layout->home->schema;
    for (Work work = 0; work < WORK_TABLES; work++) {
        const char *temporary =
            sql_piece(writer, "temporary_name", work_name(work), sql_name(writer, schema ? schema : ""));
        writer_define(writer, work_name(work),
                      dialect_can(writer_dialect(writer), "temporary_tables")
                          ? temporary
                          : own_table(layout, work_name(work)));
    }
}

static void define_placeholders(const Layout *layout)
{
    Writer *writer = layout->writer;
    g_autofree char *uuid = g_uuid_string_random();
    define_tables(layout);
    writer_define(writer, "work_time", sql_word(writer, layout->in_utc ? "zoned_time_type" : "time_type"));
    const char *const placeholders[][2] = {
        {"key_type", column_type(writer, layout->surrogate_key)},
        {"from_type", column_type(writer, layout->valid_from)},
        {"to_type", column_type(writer, layout->valid_to)},
        {"key", key_columns(layout, NULL)},
        {"w_key", key_columns(layout, "w")},
        {"w_has_key", work_has_key(layout, "w")},
        {"w_is_k", keys_equal(layout, "w", "k")},
        {"d_key", target_key_columns(layout, "d")},
        {"d_has_key", version_has_key(layout, "d")},
        {"d_start", version_start(layout, "d")},
        {"d_is_open", version_is_open(layout, "d")},
        {"d_surrogate", target_column(layout, "d", layout->surrogate_key)},
        {"d_from", target_column(layout, "d", layout->valid_from)},
        {"d_to", target_column(layout, "d", layout->valid_to)},
        {"columns", list_work_columns(layout, NULL)},
        {"w_columns", list_work_columns(layout, "w")},
        {"open", stored_open(layout)},
        /* A run's steps give these their values, each in a copy of the layout. */
        {"change_set", writer_value(writer, "rows")},
        {"uuid_start", sql_format(writer, "%.24s", uuid)},
        {"step", "0"},
        {"new_key", "c.new_key"},
        {"scan", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(placeholders); i++)
        writer_define(writer, placeholders[i][0], placeholders[i][1]);
    writer_define(writer, "d_is_c", is_named_version(layout));
}

const Layout *layout_new(const Job *job, Writer *writer, const Catalog *catalog, GError **error)
{
    Layout layout = {
        .job = job,
        .writer = writer_within(writer),
        .target = writer_own(writer, table_copy(catalog->target), table_free),
        .home = writer_own(writer, table_copy(catalog->home ? catalog->home : catalog->target), table_free),
        .inputs = catalog->inputs,
        .fields = writer_own(writer, g_ptr_array_new(), g_ptr_array_unref),
        .feed = feed_of(job),
        .plain = job->track && !job->track[0],
        .sequence = catalog->sequence,
        .shifts_zone = catalog->shifts_zone,
        .erased = catalog->erased,
        .until = MICROS_MAX};
    if (!bind_own_columns(&layout, error) || !bind_fields(&layout, error) || !bind_notes(&layout, error)
        || !bind_facts(&layout, catalog->fact_tables, error) || !check_personal(&layout, error)
        || !check_fit(&layout, error))
        return NULL;
    layout.copies = choose_copies(&layout);
    define_placeholders(&layout);
    return layout_at(&layout, (Moment){.set = TRUE});
}

const Layout *layout_for(const Layout *layout, const Table *target, GError **error)
{
    g_autoptr(GPtrArray) fact_tables = layout->facts->len ? g_ptr_array_new() : NULL;
    for (guint i = 0; i < layout->facts->len; i++)
        g_ptr_array_add(fact_tables, (gpointer)FACT_AT(layout, i)->table);
    return layout_new(layout->job, layout->writer,
                      &(Catalog){target, layout->inputs, layout->sequence, layout->shifts_zone,
                                 layout->erased, layout->home, fact_tables},
                      error);
}

const Layout *layout_as_created(const Layout *layout, GError **error)
{
    g_autoptr(Table) target = table_copy(layout->target);
    if (!target->exists) {
        Column *surrogate = table_column(target, layout->surrogate_key->name);
        surrogate->required = TRUE;
        surrogate->fills_itself = layout->surrogate == SURROGATE_AUTOMATIC;
        table_add_to_index(target, "primary", INDEX_UNIQUE, surrogate->name);
        table_add_to_index(target, "key", INDEX_PLAIN, FIELD_AT(layout, 0)->column->name);
    }
    target->exists = TRUE;
    return layout_for(layout, target, error);
}
