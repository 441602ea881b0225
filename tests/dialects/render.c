#include "dialects/render.h"

#include "dialects/samples.h"
#include "plan/plan.h"
#include "sqlgen/embedded.h"
#include "unit/job_file.h"

typedef struct {
    GPtrArray *rendered;
    GHashTable *names; /* of the statements rendered so far */
    const Job *job;
    Plan plan;
} Renderer;

static const Range some_rows = {1, 1000};

static void take(Renderer *renderer, Statement *statement)
{
    g_autoptr(Statement) owned = statement;
    if (owned->fault)
        fail_msg("job %s: %s", renderer->job->name, owned->fault->message);
    g_hash_table_add(renderer->names, g_strdup(owned->name));
    for (GStrv part = owned->parts; *part; part++) {
        Rendered *rendered = g_new(Rendered, 1);
        *rendered = (Rendered){g_strdup(renderer->job->name), g_strdup(owned->name), g_strdup(*part)};
        g_ptr_array_add(renderer->rendered, rendered);
    }
}

#define TAKE(renderer, ...) take_all(renderer, (Statement *[]){__VA_ARGS__, NULL})

static void take_all(Renderer *renderer, Statement **statements)
{
    for (; *statements; statements++)
        take(renderer, *statements);
}

static void render_tables(Renderer *renderer)
{
    const Plan *plan = &renderer->plan;
    const Table *target = plan->layout->target;
    const Column *column = table_column(target, "city");
    if (!target->exists)
        take(renderer, plan_create_target(plan, "ix"));
    for (guint i = 0; i < plan->layout->fields->len; i++)
        FIELD_AT(plan->layout, i)->absent = FALSE;
    TAKE(renderer, plan_index_target(plan, "ix"), plan_create(plan, "undo"), plan_create(plan, "memory"),
         plan_add_column(plan->writer, target, column), plan_alter_column(plan->writer, target, column));
    for (Work work = 0; work < WORK_TABLES; work++)
        if (plan_uses_work(plan, work))
            take(renderer, plan_create(plan, work_name(work)));
}

static void render_reading(Renderer *renderer)
{
    const Plan *plan = &renderer->plan;
    Writer *writer = plan->writer;
    const Input *input = INPUT_AT(plan->layout, 0);
    const char *relation = source_relation(writer, input), *filter = source_unread(writer, input, NULL);
    TAKE(renderer, plan_copy_raw(plan, input), plan_copy_converted(plan, input),
         source_checksum(writer, input, relation, filter),
         sql_statement(writer, "read_source", "values", source_values(writer, input, "exported"), "relation",
                       relation, "filter", filter));
    if (input->watermark)
        TAKE(renderer, plan_highest_watermark(plan), plan_on_staging(plan, "delete_staged", 0),
             plan_on_staging(plan, "find_staged_twins", 0), plan_on_staging(plan, "delete_staged_twin", 1));
    if (renderer->job->source)
        TAKE(renderer, plan_count_repeats(plan), plan_find_repeats(plan), plan_classify(plan),
             plan_select_classified(plan));
    if (plan->replays)
        take(renderer, plan_sample_replays(plan));
    if (input->source->scope)
        TAKE(renderer, plan_find_scope(plan), plan_find_missing(plan), plan_count_live(plan, TRUE));
}

static void render_timeline(Renderer *renderer)
{
    const Plan *plan = &renderer->plan;
    TAKE(renderer, plan_find_hard(plan, "find_crowded_keys"), plan_find_hard(plan, "find_unusual_keys"),
         plan_find_hard(plan, "find_remembered_keys"), plan_fetch_versions(plan), plan_fetch_memory(plan),
         plan_order_events(plan), plan_read_events(plan, some_rows), plan_make_changes(plan),
         plan_patch(plan, 0, FALSE));
}

static void render_writing(Renderer *renderer)
{
    const Plan *plan = &renderer->plan;
    TAKE(renderer, plan_count_up(plan, -1), plan_journal_before(plan), plan_journal_after(plan),
         plan_touch(plan, plan->layout->plain ? TOUCH_REMOVE : TOUCH_CLOSE, some_rows),
         plan_touch(plan, TOUCH_REWRITE, some_rows), plan_insert(plan, OPENS_INHERITING, some_rows),
         plan_merge(plan, some_rows), plan_assemble(plan), plan_refill(plan, some_rows), plan_remember(plan),
         plan_forget(plan));
    if (renderer->job->late_window >= 0)
        take(renderer, plan_prune_memory(plan));
    g_autoptr(GPtrArray) columns = plan_journalled_columns(plan);
    TAKE(renderer, plan_undo(plan, "find_changed_versions", columns),
         plan_undo(plan, "undo_inserts", columns), plan_undo(plan, "find_returned_keys", columns),
         plan_undo(plan, "undo_rewrites", columns), plan_undo(plan, "undo_removals", columns));
}

static void render_looks(Renderer *renderer)
{
    const Plan *plan = &renderer->plan;
    Moment as_of = {.set = TRUE};
    TAKE(renderer, plan_list_changes(plan, some_rows), plan_name_keys(plan, "change_set", "fault", 1, 5),
         plan_list_rejects(plan, INPUT_AT(plan->layout, 0), some_rows),
         plan_copy_versions(plan, (char *[]){"7", NULL}, as_of, NULL), plan_list_versions(plan, some_rows),
         plan_lookup(plan), plan_repeated_surrogates(plan));
}

/* Stand-ins for the placeholders that daemon/engine fills. A new one of those belongs here. */
static void define_engines_placeholders(Writer *writer)
{
    static const struct {
        const char *value, *names;
    } sorts[] = {
        {"7",
         "number version first last most before last_step run_step milliseconds exit_status read "
         "rejected written unchanged new changed deleted overwritten corrected late fault lock_number "
         "lock_seconds lock_milliseconds"},
        {"'text'",
         "job name zone state status statuses started_at cutoff error undo_state schema schema_text "
         "name_text "
         "table_text"},
        {"t",
         "table from relation format_table targets_table jobs_table pauses_table runs_table rejects_table"},
        {"job", "column text values names analyzed time grouped order"},
        {"DATE", "type"},
        {"1 = 1", "condition filter"},
        {"SELECT 7 FROM t", "query statement"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sorts); i++) {
        g_auto(GStrv) names = g_strsplit(sorts[i].names, " ", -1);
        for (GStrv name = names; *name; name++)
            writer_define(writer, *name, sorts[i].value);
    }
}

/* These stand inside or after other statements, and are rendered there. */
static gboolean is_fragment(const char *name)
{
    static const char *const fragments[] = {"classify",
                                            "create_index",
                                            "refill",
                                            "undo_removals",
                                            "classify_in_parallel",
                                            "delete_joined",
                                            "lone_rows",
                                            "one_snapshot",
                                            "row_type",
                                            "source_relation",
                                            "source_rows",
                                            "update_joined",
                                            "worth_remembering",
                                            NULL};
    return g_str_has_prefix(name, "join_") || g_strv_contains(fragments, name);
}

/* Whatever else any dialect has a file for. */
static void render_the_rest(Renderer *renderer)
{
    Writer *writer = renderer->plan.writer;
    const char *rows = writer_value(writer, "rows"), *rejected = writer_value(writer, "rejected");
    define_engines_placeholders(writer);
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        g_autofree char *name = g_path_get_basename(file->path);
        if (!g_str_has_suffix(name, ".sql"))
            continue;
        *strrchr(name, '.') = '\0';
        /* Two of the placeholders are also the names of work tables. */
        writer_define(writer, "rows", g_str_equal(name, "insert_values") ? "(7)" : rows);
        writer_define(writer, "rejected", g_str_equal(name, "finish_run") ? "7" : rejected);
        if (!is_fragment(name) && !g_hash_table_contains(renderer->names, name))
            take(renderer, sql_plain(writer, name));
    }
}

static void render_job(Renderer *renderer, const Dialect *dialect, gboolean is_last)
{
    Writer *writer = writer_new(dialect);
    Plan *plan = &renderer->plan;
    writer_define(writer, "format_table", "scdd_format");
    Layout *layout = sample_layout(renderer->job, writer);
    plan_init(plan, layout);
    g_autoptr(Table) memory = plan_design(plan, "memory");
    const Input *input = INPUT_AT(layout, 0);
    plan->memory = memory;
    plan->watermark = input->watermark ? "2024-01-02 03:04:05+00:00" : NULL;
    plan->snapshot = input->snapshot_at ? writer_value(writer, "run_at") : NULL;
    plan->replays = layout->feed == FEED_DATED && !input->order->len;
    plan->scans = plan->keeps_repeats = plan->rows_repeat = plan->through_timeline = TRUE;
    plan_set_time(plan, (Moment){.set = TRUE, .zoned = TRUE, .micros = 1700000000123456});
    render_tables(renderer);
    render_reading(renderer);
    render_timeline(renderer);
    render_writing(renderer);
    render_looks(renderer);
    if (is_last)
        render_the_rest(renderer);
    layout_free(layout);
    writer_free(writer);
}

static void rendered_free(gpointer data)
{
    Rendered *rendered = data;
    g_free(rendered->job);
    g_free(rendered->name);
    g_free(rendered->sql);
    g_free(rendered);
}

GPtrArray *render_dialect(const char *name)
{
    g_autoptr(Dialect) dialect = dialect_load(name, NULL, NULL);
    g_autoptr(GString) jobs = g_string_new(sample_jobs);
    /* Where there are no sequences, a job that names one is refused. */
    if (!*dialect_piece(dialect, "next_in_sequence"))
        g_string_replace(jobs, ", sequence: numbers", "", 0);
    g_autoptr(Config) config = load(jobs->str);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Renderer renderer = {.rendered = g_ptr_array_new_with_free_func(rendered_free), .names = names};
    for (guint i = 0; i < config->jobs->len; i++) {
        renderer.job = job_at(config, i);
        render_job(&renderer, dialect, i + 1 == config->jobs->len);
    }
    return renderer.rendered;
}
