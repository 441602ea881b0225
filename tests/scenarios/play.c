#include "scenarios/play.h"

#include "scenarios/expect.h"
#include "support/project.h"

typedef struct {
    const json_t *scenario;
    const Stage *stage;
    const char *target;
    Project *project;
    json_t *job, *other_jobs, *top; /* as the steps so far have left them */
    GPtrArray *after_steps;         /* the whole target, as text, after each step so far */
    GPtrArray *before_runs;         /* likewise before each run that changed it */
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

/* Whatever a job calls a connection, it leads to the one database. */
static void add_connections(json_t *connections, json_t *tree, const char *odbc)
{
    const char *key;
    size_t index;
    json_t *value;
    if (text_at(tree, "connection"))
        json_object_set_new(connections, text_at(tree, "connection"), json_pack("{s:s}", "odbc", odbc));
    json_object_foreach (tree, key, value)
        add_connections(connections, value, odbc);
    json_array_foreach(tree, index, value) add_connections(connections, value, odbc);
}

static void write_job_file(const Play *play)
{
    g_autoptr(json_t) file = json_pack("{s:{s:{s:s}}, s:{s:o}}", "connections", "dw", "odbc",
                                       play->stage->odbc, "jobs", "j", json_deep_copy(play->job));
    json_t *jobs = json_object_get(file, "jobs");
    tree_patch(jobs, play->other_jobs);
    const char *name;
    json_t *value;
    /* The default is left unsaid, so that it is tested as one. */
    json_object_foreach (jobs, name, value)
        if (!g_str_equal(play->stage->apply, "update_insert") && !json_object_get(value, "apply"))
            json_object_set_new(value, "apply", json_string(play->stage->apply));
    json_t *connections = json_object_get(file, "connections");
    add_connections(connections, json_object_get(play->job, "source"), play->stage->odbc);
    add_connections(connections, json_object_get(play->job, "feeds"), play->stage->odbc);
    tree_patch(file, play->top);

    g_autoptr(GString) text = g_string_new(NULL);
    json_object_foreach (file, name, value) {
        g_autofree char *yaml = tree_to_yaml(value);
        g_string_append_printf(text, "%s: %s\n", name, yaml);
    }
    rig_write_file(play->project->file, text->str);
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
    tree_patch(play->other_jobs, json_object_get(step, "other_jobs"));
    tree_patch(play->top, json_object_get(step, "top"));
    write_job_file(play);
    if (text_at(step, "target"))
        play->target = text_at(step, "target");
    const char *name;
    json_t *text;
    json_object_foreach (json_object_get(step, "files"), name, text) {
        g_autofree char *path = project_path(play->project, name);
        rig_write_file(path, json_string_value(text));
    }
    json_object_foreach (json_object_get(step, "env"), name, text)
        project_setenv(play->project, name, json_string_value(text));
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
    const char *table, *query;
    json_object_foreach (json_object_get(step, "left"), table, rows) {
        g_autofree char *everything = g_strconcat("SELECT * FROM ", table, NULL);
        expect_rows(link, everything, rows);
    }
    json_object_foreach (json_object_get(step, "ask"), query, rows)
        expect_rows(link, query, rows);
    g_autoptr(json_t) texts = as_list(json_object_get(step, "nowhere"));
    for (size_t i = 0; i < json_array_size(texts); i++)
        expect_only_in_staging(link, json_string_value(json_array_get(texts, i)));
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
    gboolean erases = g_str_has_prefix(command, "erase") && !words_hold(command, "--dry-run");
    if (!loads && !repairs && !erases && !g_str_has_prefix(command, "undo"))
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

static json_t *copy_of(const json_t *scenario, const char *key)
{
    return json_object_get(scenario, key) ? json_deep_copy(json_object_get(scenario, key)) : json_object();
}

void scenario_play(const json_t *scenario, const Stage *stage)
{
    g_autoptr(Project) project = project_new(stage->odbc);
    g_autoptr(json_t) job = copy_of(scenario, "job");
    g_autoptr(json_t) other_jobs = copy_of(scenario, "other_jobs");
    g_autoptr(json_t) top = copy_of(scenario, "top");
    g_autoptr(GPtrArray) after_steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) before_runs = g_ptr_array_new_with_free_func(g_free);
    Play play = {scenario,    stage,      scenario_target(scenario), project, job, other_jobs, top,
                 after_steps, before_runs};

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
