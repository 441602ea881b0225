#include "scenarios/play.h"

#include "scenarios/expect.h"
#include "support/project.h"

typedef struct {
    const json_t *scenario;
    const Stage *stage;
    const char *target;
    Project *project;
    json_t *job;
    GPtrArray *after_steps; /* the whole target, as text, after each step so far */
    GPtrArray *before_runs; /* likewise before each run that changed it */
} Play;

const char *scenario_obstacle(const json_t *scenario, const char *engine, const char *apply,
                              gboolean users_database)
{
    gboolean upsert = g_str_equal(apply, "merge") && words_hold("sqlite mariadb mysql", engine);
    const char *words;
    json_t *reason;
    json_object_foreach (json_object_get(scenario, "only"), words, reason)
        if (!words_hold(words, engine) && !words_hold(words, apply))
            return json_string_value(reason);
    json_object_foreach (json_object_get(scenario, "except"), words, reason)
        if (words_hold(words, engine) || words_hold(words, apply) || (upsert && words_hold(words, "upsert"))
            || (users_database && words_hold(words, "odbc")))
            return json_string_value(reason);
    return NULL;
}

static void write_job_file(const Play *play)
{
    g_autoptr(json_t) jobs = json_pack("{s:o}", "j", json_deep_copy(play->job));
    tree_patch(jobs, json_object_get(play->scenario, "other_jobs"));
    const char *name;
    json_t *job;
    /* The default is left unsaid, so that it is tested as one. */
    json_object_foreach (jobs, name, job)
        if (!g_str_equal(play->stage->apply, "update_insert") && !json_object_get(job, "apply"))
            json_object_set_new(job, "apply", json_string(play->stage->apply));

    g_autoptr(GString) text = g_string_new(NULL);
    const char *other = text_at(json_object_get(play->job, "source"), "connection");
    if (other) {
        g_autoptr(json_t) connection = json_pack("{s:s}", "odbc", play->stage->odbc);
        g_autofree char *yaml = tree_to_yaml(connection);
        g_string_append_printf(text, "  %s: %s\n", other, yaml);
    }
    g_autofree char *yaml = tree_to_yaml(jobs);
    project_write(play->project, "%sjobs: %s", text->str, yaml);
}

static void run_sql(const Play *play, json_t *list)
{
    g_autoptr(json_t) statements = as_list(list);
    for (size_t i = 0; i < json_array_size(statements); i++) {
        const char *sql = sql_for_engine(json_array_get(statements, i), play->stage->engine);
        if (sql)
            link_exec(play->stage->link, "%s", sql);
    }
}

/* Rows alone are for stg. A table's name may be followed by a list of columns. */
static void stage_rows(const Play *play, json_t *tables, gboolean replace)
{
    g_autoptr(json_t) by_table =
        json_is_array(tables) ? json_pack("{s:O}", "stg", tables) : json_incref(tables);
    const char *table;
    json_t *list;
    json_object_foreach (by_table, table, list) {
        g_autoptr(GPtrArray) rows = rows_from_words(list);
        if (replace)
            link_exec(play->stage->link, "DELETE FROM %.*s", (int)strcspn(table, "("), table);
        link_insert(play->stage->link, table, rows);
    }
}

static void arrange(Play *play, const json_t *step)
{
    run_sql(play, json_object_get(step, "sql"));
    stage_rows(play, json_object_get(step, "put"), TRUE);
    stage_rows(play, json_object_get(step, "add"), FALSE);
    tree_patch(play->job, json_object_get(step, "job"));
    write_job_file(play);
}

static void check_tables(const Play *play, const json_t *step)
{
    Link *link = play->stage->link;
    json_t *rows = json_object_get(step, "rows");
    if (rows && (json_array_size(rows) > 0 || link_has_table(link, play->target))) {
        const char *columns = text_at(step, "show") ? text_at(step, "show") : text_at(play->scenario, "show");
        g_autofree char *query = g_strdup_printf("SELECT %s FROM %s", columns, play->target);
        expect_rows(link, query, rows);
    }
    const char *query;
    json_object_foreach (json_object_get(step, "ask"), query, rows)
        expect_rows(link, query, rows);
}

static void expect_target(const Play *play, const char *wanted, const char *occasion)
{
    g_autofree char *found = link_dump(play->stage->link, play->target);
    if (!g_str_equal(found, wanted))
        rig_fail("%s, the target holds:\n%s\nand should hold:\n%s", occasion, found, wanted);
}

static void play_step(Play *play, const json_t *step)
{
    arrange(play, step);
    const char *command = text_at(step, "do") ? text_at(step, "do") : "run j";
    const char *at = text_at(step, "at");
    g_autofree char *words = at ? g_strdup_printf("%s --as-of '%s'", command, at) : g_strdup(command);
    g_autofree char *before = link_dump(play->stage->link, play->target);
    g_autoptr(Outcome) outcome =
        project_run(play->project, "%s%s", words, text_at(step, "plain") ? "" : " --json");
    expect_output(step, outcome);
    check_tables(play, step);

    char *after = link_dump(play->stage->link, play->target);
    g_ptr_array_add(play->after_steps, after);
    gboolean loads = g_str_has_prefix(command, "run"), repairs = words_hold(command, "--repair");
    gboolean one_job = json_array_size(outcome->lines) <= 1;
    if (!loads && !repairs && !g_str_has_prefix(command, "undo"))
        expect_target(play, before, "after a command that only looks");
    else if (outcome->status != 0 && one_job && !repairs)
        expect_target(play, before, "after a failure");
    if ((loads || repairs) && !g_str_equal(before, after))
        g_ptr_array_add(play->before_runs, g_steal_pointer(&before));
    if (text_at(step, "as_after"))
        expect_target(play,
                      play->after_steps->pdata[g_ascii_strtoll(text_at(step, "as_after"), NULL, 10) - 1],
                      "against the earlier step");
    if (loads && outcome->status == 0 && !text_at(step, "once")) {
        g_autoptr(Outcome) again = project_run(play->project, "%s --json", words);
        expect_nothing_done(again);
        expect_target(play, after, "after running again");
    }
}

static void undo_every_run(const Play *play)
{
    for (guint left = play->before_runs->len; left > 0; left--) {
        rig_set_place("undoing run %u of the %u that changed the target", left, play->before_runs->len);
        project_expect(play->project, 0, "undo j");
        expect_target(play, play->before_runs->pdata[left - 1], "after undo");
    }
}

void scenario_play(const json_t *scenario, const Stage *stage)
{
    g_autoptr(Project) project = project_new(stage->odbc);
    g_autoptr(json_t) job = json_deep_copy(json_object_get(scenario, "job"));
    g_autoptr(GPtrArray) after_steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) before_runs = g_ptr_array_new_with_free_func(g_free);
    Play play = {scenario, stage, scenario_target(scenario), project, job, after_steps, before_runs};

    rig_set_place("making the tables");
    const char *table;
    json_t *columns;
    json_object_foreach (json_object_get(scenario, "tables"), table, columns)
        if (*sql_for_engine(columns, stage->engine))
            link_exec(stage->link, "CREATE TABLE %s (%s)", table, sql_for_engine(columns, stage->engine));
    const json_t *steps = json_object_get(scenario, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        rig_set_place("step %zu", i + 1);
        play_step(&play, json_array_get(steps, i));
    }
    if (text_at(scenario, "then_undo"))
        undo_every_run(&play);
}
