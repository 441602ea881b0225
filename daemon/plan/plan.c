#include "plan/terms.h"

static gboolean can(const Plan *plan, const char *fact)
{
    return dialect_can(writer_dialect(plan->writer), fact);
}

/* What is checked must be what is loaded. A job that passes over its source several times works on a copy,
   unless the engine shows each pass the same rows. */
static void choose_copies(Plan *plan)
{
    const Layout *layout = plan->layout;
    const Source *source = layout->job->source;
    plan->copies_raw = layout->job->on_bad_row == ON_BAD_ROW_REJECT;
    if (!source || !layout->inputs->len)
        return;
    plan->copies_raw |=
        source->after_load == AFTER_LOAD_DELETE || source->watermark.column || source->connection;
    gboolean steady = can(plan, "keeps_snapshots") && !source->ready_when;
    gboolean unsteady = source->query || (layout->feed != FEED_DATED && !steady);
    plan->copies_converted =
        plan_converts(layout, INPUT_AT(layout, 0)) || source->snapshot_at || (unsteady && !plan->copies_raw);
}

gboolean plan_needs_snapshot(const Plan *plan)
{
    const Source *source = plan->layout->job->source;
    if (!source)
        return plan->layout->inputs->len > 1;
    return !plan->copies_raw && !plan->copies_converted && !source->ready_when;
}

gboolean plan_remembers(const Plan *plan)
{
    const Layout *layout = plan->layout;
    return layout->feed == FEED_DATED || plan_rules(plan).first != MICROS_MAX;
}

static const char *list_work_columns(const Plan *plan, const char *owner)
{
    SqlList columns = sql_list(plan->writer);
    for (guint i = 0; i < plan->layout->fields->len; i++)
        sql_add(columns, work_column(plan->writer, owner, FIELD_AT(plan->layout, i)->column));
    for (guint i = 0; i < order_of(plan)->len; i++)
        sql_add(columns, order_column(plan->writer, owner, order_of(plan)->pdata[i]));
    return sql_commas(columns);
}

static void define_tables(const Plan *plan)
{
    Writer *writer = plan->writer;
    writer_define(writer, "target", sql_table(writer, plan->layout->target));
    writer_define(writer, "memory", plan_own_table(plan, "memory"));
    writer_define(writer, "undo", plan_own_table(plan, "undo"));
    const char *schema = plan->layout->target->schema;
    for (Work work = 0; work < WORK_TABLES; work++) {
        const char *temporary =
            sql_piece(writer, "temporary_name", work_name(work), sql_name(writer, schema ? schema : ""));
        writer_define(writer, work_name(work),
                      can(plan, "temporary_tables") ? temporary : plan_own_table(plan, work_name(work)));
    }
}

void plan_init(Plan *plan, Layout *layout)
{
    Writer *writer = layout->writer;
    *plan = (Plan){.layout = layout, .writer = writer, .taken_over = MICROS_MIN, .keeps_after = MICROS_MAX};
    choose_copies(plan);
    define_tables(plan);
    writer_define(writer, "work_time", sql_word(writer, layout->in_utc ? "zoned_time_type" : "time_type"));
    writer_define(writer, "key_type", column_type(writer, layout->surrogate_key));
    writer_define(writer, "from_type", column_type(writer, layout->valid_from));
    writer_define(writer, "to_type", column_type(writer, layout->valid_to));
    writer_define(writer, "key", key_columns(plan, NULL));
    writer_define(writer, "w_key", key_columns(plan, "w"));
    writer_define(writer, "w_is_k", keys_equal(plan, "w", "k"));
    writer_define(writer, "d_key", target_key_columns(plan, "d"));
    writer_define(writer, "d_has_key", version_has_key(plan, "d"));
    writer_define(writer, "d_start", version_start(plan, "d"));
    writer_define(writer, "d_is_open", version_is_open(plan, "d"));
    writer_define(writer, "d_surrogate", target_column(plan, "d", layout->surrogate_key));
    writer_define(writer, "d_from", target_column(plan, "d", layout->valid_from));
    writer_define(writer, "d_to", target_column(plan, "d", layout->valid_to));
    writer_define(writer, "d_is_c", is_named_version(plan));
    writer_define(writer, "columns", list_work_columns(plan, NULL));
    writer_define(writer, "w_columns", list_work_columns(plan, "w"));
    writer_define(writer, "open", stored_open(plan));
    plan_update(plan);
}

void plan_update(Plan *plan)
{
    Writer *writer = plan->writer;
    writer_define(writer, "change_set",
                  writer_value(writer, work_name(plan->through_timeline ? WORK_CHANGES : WORK_ROWS)));
    g_autofree char *uuid = g_uuid_string_random();
    writer_define(writer, "uuid_start", sql_format(writer, "%.24s", uuid));
    writer_define(writer, "step", sql_number(writer, plan->step));
    writer_define(writer, "run_at", time_literal(plan, plan->run_at));
    writer_define(writer, "run_tick", time_literal(plan, plan->run_tick));
    writer_define(writer, "scan", plan->scans ? sql_word(writer, "scan_hint") : "");
}

/* Days begin on the job's wall clock, even where times are kept in UTC. */
static Micros cut_to_tick(const Layout *layout, Moment moment)
{
    if (layout->tick < G_TIME_SPAN_DAY)
        return micros_cut(layout_time(layout, moment), layout->tick);
    return layout_time(
        layout,
        (Moment){.set = TRUE,
                 .micros = micros_cut(moment_on_wall(moment, layout->job->timezone), layout->tick)});
}

void plan_set_time(Plan *plan, Moment run_time)
{
    plan->run_at = layout_time(plan->layout, run_time);
    plan->run_tick = cut_to_tick(plan->layout, run_time);
    plan_update(plan);
}

Rules plan_rules(const Plan *plan)
{
    const Layout *layout = plan->layout;
    Moment first = layout->job->target.valid_from.first;
    return (Rules){
        .feed = layout->feed,
        .plain = layout->plain,
        .tombstones = layout->deleted.column != NULL,
        .ordered = order_of(plan)->len > 0,
        .numbered = layout->version_number != NULL,
        .run_at = plan->run_at,
        .run_tick = plan->run_tick,
        .first = first.set && !layout->plain && layout->feed != FEED_INTERVALS ? cut_to_tick(layout, first)
                                                                               : MICROS_MAX,
        .taken_over = plan->taken_over,
        .late_window = layout->job->late_window,
        .groups = (const Group *)layout->groups->data,
        .group_count = layout->groups->len,
        .part_count = layout->inputs->len,
    };
}
