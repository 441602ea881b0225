#include "dialects/render.h"

#include "command/plan.h"
#include "command/run.h"
#include "command/script.h"
#include "command/show.h"
#include "command/verify.h"
#include "dialects/samples.h"
#include "facts/advice.h"
#include "facts/restate.h"
#include "layout/tables.h"
#include "load/journal.h"
#include "source/checksum.h"
#include "source/relation.h"
#include "source/watermark.h"
#include "sqlgen/embedded.h"
#include "unit/job_file.h"

typedef struct {
    Recorder recorder; /* first, so that a pointer to it is one to the whole */
    GPtrArray *rendered;
    GHashTable *names; /* of the statements rendered so far */
} Renderer;

static gboolean take(Recorder *recorder, Session *session, const Statement *statement)
{
    Renderer *renderer = (Renderer *)recorder;
    if (statement->fault)
        fail_msg("job %s: %s", session->job->name, statement->fault->message);
    g_hash_table_add(renderer->names, g_strdup(statement->name));
    for (GStrv part = statement->parts; *part; part++) {
        Rendered *rendered = g_new(Rendered, 1);
        *rendered = (Rendered){g_strdup(session->job->name), g_strdup(statement->name), g_strdup(*part)};
        g_ptr_array_add(renderer->rendered, rendered);
    }
    return FALSE;
}

/* The statements with the users' columns that no run sends. */
static void render_other_commands(const Dimension *dim)
{
    const Layout *layout = dim->layout;
    const Input *input = INPUT_AT(layout, 0);
    const Range rows = {1, 1000};
    const Column *column = table_column(layout->target, "city");
    Statement *statements[] = {
        index_target(layout, "ix"),
        create_own_table(layout, work_name(WORK_MOMENTS)),
        add_column(dim->writer, layout->target, column),
        alter_own_column(layout, "memory", layout->target, column),
        list_changes(&(Findings){.changes = {.dim = dim, .table = WORK_CHANGES}}, rows),
        copy_versions(layout, (char *[]){"7", NULL}, (Moment){.set = TRUE}, NULL),
        list_versions(layout, rows),
        lookup_statement(layout, NULL),
        repeated_surrogates(layout)};
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++)
        session_do(dim->session, statements[i], NULL);
    const char *unread =
        source_unread(dim->session, input, input->watermark ? "2024-01-02 03:04:05+00:00" : NULL);
    assert_non_null(read_checksum(dim->session, input, source_relation(dim->writer, input), unread, NULL));
    assert_true(restore_with_facts(dim, &(UndoState){.columns = journalled_roles(layout)}, 1, NULL));
}

/* For the statements that neither a run nor the commands above send. */
static void define_stand_ins(Writer *writer)
{
    static const struct {
        const char *value, *names;
    } sorts[] = {
        {"7",
         "id row number first last most before last_step lock_number lock_milliseconds fault highest "
         "run_step surrogate is_delete version"},
        {"'text'",
         "server job name zone state status statuses started_at cutoff error undo_state schema schema_text "
         "name_text "
         "table_text former former_text new_name target_text memory_text sequence_text"},
        {"t",
         "source table from relation format_table targets_table jobs_table pauses_table runs_table "
         "rejects_table new_table tables place object account unnumbered searched lowest"},
        {"t w", "completed easy_rows"},
        {"job",
         "sequence index whole held wanted flag shown known column text values names analyzed time grouped "
         "order "
         "start end listed journalled found shown_key c_key c_surrogate d_key_renamed k_key m_key old_key "
         "newest arrays"},
        {"DATE", "type"},
        {"1 = 1",
         "condition live filter same_key own which same clean has_key match in_target in_later d_is_w "
         "throughout differs takes m_is_w reached"},
        {"t k WHERE 1 = 1", "facts"},
        {"", "ordered of_part earlier stretches required default join_scope definitions"},
        {"SELECT", "privileges"},
        {"(7, 7)", "given"},
        {"SELECT 7 FROM t", "query statement chained"},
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
                                            "classified_rows",
                                            "classify_chains",
                                            "link_rows",
                                            "last_rows",
                                            "create_index",
                                            "refill",
                                            "undo_removals",
                                            "classify_in_parallel",
                                            "delete_joined",
                                            "lone_rows",
                                            "lowest_in_sequence",
                                            "one_snapshot",
                                            "row_type",
                                            "source_relation",
                                            "source_rows",
                                            "update_joined",
                                            "worth_remembering",
                                            "first_changes",
                                            "first_rows",
                                            "chained_rows",
                                            "chained_by_number",
                                            "some_source_rows",
                                            "versions_beside",
                                            "future_versions",
                                            "spans_of_versions",
                                            "lookup_by_time",
                                            "lookup_newest",
                                            "make_spans",
                                            "make_spans_by_window",
                                            NULL};
    return g_str_has_prefix(name, "join_") || g_strv_contains(fragments, name);
}

/* Whatever else any dialect has a file for. */
static void render_the_rest(const Renderer *renderer, const Dimension *dim)
{
    Writer *writer = writer_within(dim->writer);
    const char *rows = writer_value(writer, "rows");
    define_stand_ins(writer);
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        g_autofree char *name = g_path_get_basename(file->path);
        if (!g_str_has_suffix(name, ".sql"))
            continue;
        *strrchr(name, '.') = '\0';
        /* The placeholder is also the name of a work table. */
        writer_define(writer, "rows", g_str_equal(name, "insert_values") ? "(7)" : rows);
        if (!is_fragment(name) && !g_hash_table_contains(renderer->names, name))
            session_do(dim->session, sql_plain(writer, name), NULL);
    }
}

static void render_job(Renderer *renderer, const Job *job, Dialect *dialect, gboolean is_last)
{
    Session session = {.job = job,
                       .dialect = dialect,
                       .writer = writer_new(dialect),
                       .observer.recorder = &renderer->recorder};
    g_autoptr(GPtrArray) no_tables = g_ptr_array_new();
    g_autoptr(Table) target = table_new("dw", job->target.table);
    Store store = {job,    &session,  FALSE,  no_tables, no_tables,
                   target, no_tables, target, job->name, session.writer};
    define_shared_tables(&store);
    writer_define(session.writer, "lock_seconds", "7");
    const Dimension *dim = dimension_new(&store, sample_layout(job, session.writer));
    g_auto(RunResult) result = {0};
    g_autoptr(GError) error = NULL;
    if (!load_dimension(&store, dim, &(RunOptions){0}, &result, &error))
        fail_msg("job %s: %s", job->name, error->message);
    render_other_commands(dimension_as(dim, layout_as_created(dim->layout, NULL)));
    if (is_last)
        render_the_rest(renderer, dim);
    writer_free(session.writer);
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
    Renderer renderer = {
        .recorder = {take, TRUE}, .rendered = g_ptr_array_new_with_free_func(rendered_free), .names = names};
    for (guint i = 0; i < config->jobs->len; i++)
        render_job(&renderer, job_at(config, i), dialect, i + 1 == config->jobs->len);
    return renderer.rendered;
}
