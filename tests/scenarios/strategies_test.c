/* Gives every strategy the same random rows, each in a target of its own. "timeline" defines what is right:
 * the others must leave the same table, counts and refusals. */
#include "scenarios/fixture.h"
#include "support/value.h"

#include <string.h>

static const char *const strategies[] = {"timeline",
                                         "lookup index_snapshot",
                                         "lookup keep_all chain_in_join overwrite",
                                         "scan widen census keep_new count_in_join chain overwrite bulk",
                                         "scan current_index drop_old",
                                         "lookup flag drop_old keep_new",
                                         "filter flag chain_in_join overwrite bulk",
                                         "filter sort keep_new",
                                         "lookup flag source_keys chain keep_new",
                                         "scan keep_new chain_in_join bulk"};

enum { KEYS = 25, RUNS = 5 };

#define PICK(random, ...) pick(random, (const char *const[]){__VA_ARGS__, NULL})

static const char *pick(GRand *random, const char *const *choices)
{
    return choices[g_rand_int_range(random, 0, (gint32)g_strv_length((GStrv)choices))];
}

typedef enum {
    ANY_ROWS,
    OVERWRITES, /* with one row a key, which the shortcuts for overwritten columns need */
    CHAINS,     /* many rows a key, mostly in order, and often with the values of the one before */
} Kind;

typedef enum {
    USUAL_JOB,
    HANDS_ON,  /* a new version takes values from the one before */
    SEQUENCED, /* with `sequence`, which mostly rises with the time */
} Twist;

typedef struct {
    GRand *random;
    gboolean is_snapshot, keeps_staging, takes_over, breaks_history, starts_clean, chains_overwrite,
        spoils_previous;
    Kind kind;
    Twist twist;
} Trial;

static const char *roles_handed_on(const Trial *trial)
{
    static const char *const roles[] = {
        [ANY_ROWS] = "track: [a, b], fixed: c, latest: {b_now: b}, previous: {a_was: a}",
        [OVERWRITES] = "track: a, overwrite: b, fixed: c",
        [CHAINS] = "track: [a, b], inherit: c"};
    return trial->chains_overwrite ? roles[OVERWRITES] : roles[trial->kind];
}

static void write_jobs(const Trial *trial)
{
    GRand *random = trial->random;
    const char *source = trial->twist == SEQUENCED
        ? PICK(
            random, "changed_at: ts, sequence: seq, deleted_when: op",
            "changed_at: ts, sequence: [epoch, seq], compute: {epoch: CASE WHEN seq < 300 THEN 1 ELSE 2 END}")
        : trial->is_snapshot ? PICK(random, "mode: snapshot, max_deletes: 100%",
                                    "mode: snapshot, changed_at: ts, order_by: seq, max_deletes: 90%")
        : trial->kind == OVERWRITES
        ? PICK(random, "changed_at: ts, deleted_when: op", "changed_at: ts, max_changes: 12",
               "changed_at: ts, order_by: seq", "deleted_when: op")
        : trial->kind == CHAINS
        ? PICK(random, "changed_at: ts, deleted_when: op", "changed_at: ts, max_changes: 19",
               "changed_at: ts, order_by: seq")
        : PICK(random, "changed_at: ts, deleted_when: op", "changed_at: ts, deleted_when: op",
               "changed_at: ts, order_by: seq, deleted_when: op", "changed_at: ts, max_changes: 15",
               "order_by: seq, deleted_when: op",
               "changed_at: ts, deleted_when: op, unchanged_when: {in: [~, 2]}",
               "changed_at: ts, order_by: seq, unchanged_when: {in: [1]}",
               "order_by: seq, deleted_when: op, unchanged_when: {in: [~, 2]}");
    const char *roles = trial->twist == HANDS_ON ? roles_handed_on(trial)
        : trial->chains_overwrite                ? "track: a, overwrite: b, carry: c"
        : trial->kind == OVERWRITES
        ? PICK(random, "track: a, overwrite: b, carry: c", "track: a, overwrite_current: b, carry: c",
               "track: a, overwrite: b, overwrite_current: c",
               "track: [a, b], overwrite_current: c, latest: {a_now: a, c_now: c}",
               "track: a, overwrite: b, carry: c, previous: {a_was: a}, latest: {b_now: b}",
               "track: [], overwrite: [a, b], ignore: c")
        : trial->kind == CHAINS
        ? "track: [a, b], carry: c"
        : PICK(random, "track: [a, b], carry: c", "track: [a, b], carry: c",
               "track: a, overwrite: b, carry: c", "track: a, overwrite_current: b, fixed: c",
               "track: [], overwrite: [a, b], ignore: c");
    const char *limits =
        PICK(random, "on_bad_row: reject", "on_bad_row: reject", "on_bad_row: reject, late_window: 2d",
             "on_bad_row: reject, max_future: 1d", "on_bad_row: fail");
    const char *precision = trial->kind == CHAINS ? "second" : PICK(random, "day", "second"),
               *start = PICK(random, "valid_from", "{first: 2000-01-01}");
    const char *end = PICK(random, "valid_to", "{inclusive: true, open: 2099-12-31}"),
               *extra =
                   PICK(random, "", ", deleted_flag: gone", ", version_number: nth, empty_versions: delete");
    g_autoptr(GString) jobs = g_string_new("jobs:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(strategies); i++)
        g_string_append_printf(
            jobs,
            "  j%zu: {key: id, source: {table: stg, %s}, %s, ignore: [ts, seq, op%s], %s,\n"
            "       target: {table: dim%zu, precision: %s, valid_from: %s, valid_to: %s%s}}\n",
            i, source, strstr(roles, "ignore") ? "track: [], overwrite: [a, b]" : roles,
            strstr(roles, "ignore") ? ", c" : "", limits, i, precision, start, end, extra);
    project_write(project, "%s", jobs->str);
}

/* A sequence is now and then one that an earlier row had, or a lower one. */
static int order_of(const Trial *trial, int run, int rows_left)
{
    if (trial->twist != SEQUENCED)
        return run * 100 + rows_left;
    int slip = g_rand_int_range(trial->random, 0, 12)
        ? 0
        : (int[]){1, 2, 100}[g_rand_int_range(trial->random, 0, 3)];
    return run * 100 + 10 - rows_left - slip;
}

static int rows_of_key(const Trial *trial, int run, int key)
{
    if (!run && trial->starts_clean)
        return 1;
    int count = g_rand_int_range(trial->random, 0, 10) / 3 + (trial->is_snapshot && key % 2);
    /* In every other run, a few keys have several rows even so. */
    return trial->kind == OVERWRITES && (run % 2 == 0 || key > 2) ? MIN(count, 1) : count;
}

/* Rows near the run's own day, so that many are newer than their key's history, and some are late or tied. */
static void stage(const Trial *trial, int run)
{
    GRand *random = trial->random;
    g_autoptr(GPtrArray) rows = rows_new();
    for (int key = 0; key < KEYS; key++)
        for (int count = rows_of_key(trial, run, key); count > 0; count--) {
            int day = 10 + 2 * run - (g_rand_int_range(random, 0, 3) ? 0 : g_rand_int_range(random, -2, 6));
            const char *hour = PICK(random, "00", "00", "12"), *a = PICK(random, "1", "1", "2", "~"),
                       *b = PICK(random, "1", "1", "~", "2"), *op = PICK(random, "~", "~", "~", "~", "1");
            if (!run && trial->starts_clean)
                hour = "00", op = "~", day = 10;
            int seq = order_of(trial, run, count);
            /* A twin differs only in the column that is never compared. */
            for (int twins = g_rand_int_range(random, 0, 8) || trial->kind == OVERWRITES
                         || (!run && trial->starts_clean)
                     ? 1
                     : 2;
                 twins > 0; twins--) {
                g_autofree char *line = g_strdup_printf("%d|%s|%s|%d|2024-03-%02d %s:00:00|%d|%s", key, a, b,
                                                        g_rand_int_range(random, 0, 9), day, hour, seq, op);
                g_ptr_array_add(rows, g_strsplit(line, "|", 0));
            }
        }
    if (!trial->keeps_staging)
        link_exec(database->link, "DELETE FROM stg");
    link_insert(database->link, "stg", rows);
}

/* The rows of a run lie in its own day, so only a few keys are hard: with a tie, a delete or a bad row. */
static void stage_chains(const Trial *trial, int run)
{
    GRand *random = trial->random;
    g_autoptr(GPtrArray) rows = rows_new();
    /* In some runs no key is. */
    int rarely = g_rand_boolean(random) ? 40 : G_MAXINT32;
    for (int key = 0; key < KEYS; key++)
        for (int count = g_rand_int_range(random, 0, 8), hour = 0; count > 0; count--) {
            hour += g_rand_int_range(random, 0, rarely) != 0;
            const char *a = PICK(random, "1", "1", "2", "~"), *b = PICK(random, "1", "1", "1", "1", "2"),
                       *op = g_rand_int_range(random, 0, rarely) ? "~" : "1";
            g_autofree char *time = g_rand_int_range(random, 0, rarely)
                ? g_strdup_printf("2024-03-%02d %02d:00:00", 10 + 2 * run, hour)
                : g_strdup("~"),
                            *line = g_strdup_printf("%d|%s|%s|%d|%s|%d|%s", key, a, b, count, time,
                                                    order_of(trial, run, count), op);
            g_ptr_array_insert(rows, g_rand_int_range(random, 0, (gint32)rows->len + 1),
                               g_strsplit(line, "|", 0));
        }
    if (!trial->keeps_staging)
        link_exec(database->link, "DELETE FROM stg");
    link_insert(database->link, "stg", rows);
}

/* The run's counts and refusal, and the table without its surrogate keys. */
static char *outcome_of(size_t strategy, int run, GHashTable *sent)
{
    project_setenv(project, "SCDD_STRATEGY", strategies[strategy]);
    g_autoptr(Outcome) planned = strstr(strategies[strategy], "overwrite")
        ? project_run(project, "plan j%zu --json --as-of 2024-03-%d", strategy, 11 + 2 * run)
        : NULL;
    g_autoptr(Outcome) outcome =
        project_run(project, "run j%zu --json --verbose --as-of 2024-03-%d", strategy, 11 + 2 * run);
    if (outcome->status != 0)
        outcome_expect(outcome, 3);
    if (planned)
        expect_as_planned(planned, outcome);
    json_t *result = json_array_get(outcome->lines, 0);
    const char *const varying[] = {"job", "started_at", "seconds"};
    for (size_t i = 0; i < G_N_ELEMENTS(varying); i++)
        json_object_del(result, varying[i]);
    g_auto(GStrv) lines = g_strsplit(outcome->err, "\n", 0);
    for (GStrv line = lines; *line; line++) {
        g_auto(GStrv) name = g_regex_split_simple("^ *[0-9.]+ s +([a-z_]+).*", *line, 0, 0);
        if (name[0] && name[1])
            g_hash_table_add(sent, g_strdup(name[1]));
    }
    g_autoptr(GPtrArray) rows = link_rows(database->link, "SELECT * FROM dim%zu", strategy);
    for (guint i = 0; i < rows->len; i++)
        *((GStrv)rows->pdata[i])[0] = '\0';
    g_autofree char *counts = json_dumps(result, 0), *table = rows_text(rows, TRUE),
                    *text = g_strjoin("\n", counts, table, NULL);
    /* Which keys a message names first depends on the order of the work table. */
    g_autoptr(GRegex) names =
        g_regex_new("\\b(j|dim)[0-9]\\b|id=[0-9]+(, (id=[0-9]+|\\.\\.\\.))*|goes to [^\\\\]*", 0, 0, NULL);
    return g_regex_replace_literal(names, text, -1, 0, "X", 0, NULL);
}

static void meddle(const Trial *trial, int run)
{
    /* For the word `flag`. */
    for (size_t i = 0; !database->server && run == 1 && i < G_N_ELEMENTS(strategies); i++)
        link_try(database->link, "CREATE INDEX flagged%zu ON dim%zu (id, is_current)", i, i);
    /* Somebody else fills an inherited column. */
    for (size_t i = 0;
         trial->twist == HANDS_ON && trial->kind == CHAINS && run && i < G_N_ELEMENTS(strategies); i++)
        link_exec(database->link, "UPDATE dim%zu SET c = id + %d WHERE valid_from >= '2024-03-%d'", i, run,
                  8 + 2 * run);
    /* Or spoils a previous value, in old versions too. */
    for (size_t i = 0; trial->spoils_previous && run && i < G_N_ELEMENTS(strategies); i++)
        link_try(database->link, "UPDATE dim%zu SET a_was = 2 WHERE id BETWEEN %d AND %d", i, 4 * run,
                 4 * run + 3);
    /* The second time, the history that is taken over has an overlap, unless the table is plain. A refusal
     * names only the first fault that it meets, so no trial has two. */
    gboolean is_last = run == RUNS - 1;
    for (size_t i = 0; trial->takes_over && (run == 1 || is_last) && i < G_N_ELEMENTS(strategies); i++) {
        if (is_last && !trial->breaks_history)
            link_try(database->link,
                     "UPDATE dim%zu SET valid_to = '2024-04-01' WHERE id = 2 AND valid_to < '2024-04-01'", i);
        if (trial->kind == OVERWRITES)
            link_try(database->link, "UPDATE dim%zu SET nth = NULL WHERE id > 12 AND nth = 1", i);
        if (trial->chains_overwrite)
            link_try(database->link, "UPDATE dim%zu SET b = 9 WHERE id > 10 AND is_current = '0'", i);
        link_exec(database->link, "UPDATE scdd_targets SET state = '{\"step\":%d}' WHERE target = 'dim%zu'",
                  9 * run, i);
    }
    for (size_t i = 0; trial->breaks_history && run == RUNS - 1 && i < G_N_ELEMENTS(strategies); i++)
        if (!link_try(database->link, "UPDATE dim%zu SET valid_to = NULL WHERE id = 1", i))
            link_exec(database->link, "DELETE FROM dim%zu WHERE id = 1", i);
}

static void expect_in_script(GHashTable *sent, const char *script)
{
    g_autoptr(GList) names = g_hash_table_get_keys(sent);
    assert_true(g_list_length(names) > 15);
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *member = g_strdup_printf("\"name\":\"%s\"", (char *)name->data);
        /* One is only ever forced, one follows a refusal, one a wrong flag, and the others look at tables
         * that did not exist yet. */
        if (!strstr(script, member)
            && !g_regex_match_simple("^(find_all_keys|rollback|read_format|describe_.*|most_rows_to_hash|"
                                     "sample_unflagged|find_wrong_flag|clear)$",
                                     name->data, 0, 0))
            rig_fail("a run sent %s, which `scdd sql` does not show", (char *)name->data);
    }
}

static void undo_everything(size_t strategy)
{
    for (;;) {
        g_autoptr(Outcome) outcome = project_run(project, "undo j%zu", strategy);
        if (strstr(outcome->err, "nothing to undo"))
            break;
        outcome_expect(outcome, 0);
    }
    assert_int_equal(link_number(database->link, "SELECT COUNT(*) FROM dim%zu", strategy), 0);
}

/* Returns whether any run took a shortcut for that kind of rows. */
static gboolean hold_a_trial(guint32 seed, Kind kind, Twist twist)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Trial trial = {.random = random,
                   .is_snapshot = seed % 4 == 3 && kind != CHAINS && twist != SEQUENCED,
                   .keeps_staging = seed % 4 == 1 && kind != OVERWRITES,
                   .takes_over = seed % 3 == 1,
                   .breaks_history = seed % 5 == 2,
                   .starts_clean = seed % 7 < 4,
                   .chains_overwrite = seed % 2 == 0 && kind == CHAINS,
                   .twist = twist,
                   .spoils_previous = twist == HANDS_ON && kind == ANY_ROWS && seed % 2 == 0,
                   .kind = kind};
    g_autoptr(GHashTable) sent = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    fixture_set_up(NULL);
    link_exec(database->link, "CREATE TABLE stg (id int, a int, b int, c int, ts $time, seq int, op int)");
    write_jobs(&trial);
    g_autofree char *job = rig_read_file(project->file);
    *strstr(job, "  j1:") = '\0';
    g_autoptr(Outcome) script = project_run(project, "sql j0 --json");
    outcome_expect(script, 0);
    for (int run = 0; run < RUNS; run++) {
        rig_set_place("seed %u, run %d, with\n%s", seed, run + 1, strstr(job, "jobs:"));
        (kind == CHAINS ? stage_chains : stage)(&trial, run);
        meddle(&trial, run);
        g_autofree char *wanted = outcome_of(0, run, sent);
        for (size_t i = 1; i < G_N_ELEMENTS(strategies); i++) {
            g_autofree char *found = outcome_of(i, run, sent);
            if (!g_str_equal(found, wanted))
                rig_fail("staging holds\n%s\n\"%s\" gives\n%s\nand the timeline\n%s",
                         link_dump(database->link, "stg"), strategies[i], found, wanted);
        }
    }
    expect_in_script(sent, script->out);
    for (size_t i = 0; !trial.takes_over && !trial.breaks_history && !trial.spoils_previous
         && !(twist == HANDS_ON && kind == CHAINS) && i < G_N_ELEMENTS(strategies);
         i++)
        undo_everything(i);
    return g_hash_table_contains(sent,
                                 twist == SEQUENCED   ? "find_stale_keys"
                                     : kind == CHAINS ? "chain_changes"
                                                      : "overwrite_changes");
}

static void every_strategy_gives_what_the_timeline_gives(G_GNUC_UNUSED void **state)
{
    guint32 first, trials = fixture_trials(&first, database->server ? 2 : 3);
    for (guint32 seed = first; seed < first + trials; seed++)
        hold_a_trial(seed, ANY_ROWS, USUAL_JOB);
}

/* A seed that is repeated by hand may be one whose rows need no shortcut. */
static void expect_taken(gboolean was_taken)
{
    assert_true(was_taken || g_getenv("SCDD_TEST_SEED"));
}

static void hold_trials_of_shortcut(Kind kind)
{
    gboolean was_taken = FALSE;
    guint32 first, trials = fixture_trials(&first, kind == CHAINS || !database->server ? 2 : 1);
    for (guint32 seed = first; seed < first + trials; seed++)
        was_taken |= hold_a_trial(seed, kind, USUAL_JOB);
    expect_taken(was_taken);
}

static void so_do_the_shortcuts_for_overwritten_columns(G_GNUC_UNUSED void **state)
{
    hold_trials_of_shortcut(OVERWRITES);
}

static void so_do_the_shortcuts_for_long_chains(G_GNUC_UNUSED void **state)
{
    hold_trials_of_shortcut(CHAINS);
}

static void so_do_the_shortcuts_for_values_that_are_handed_on(G_GNUC_UNUSED void **state)
{
    guint32 first, trials = fixture_trials(&first, database->server ? 1 : 3);
    for (guint32 seed = first; seed < first + trials; seed++)
        hold_a_trial(seed, (Kind[]){ANY_ROWS, CHAINS, OVERWRITES}[seed % 3], HANDS_ON);
}

static void so_does_the_shortcut_for_a_sequence(G_GNUC_UNUSED void **state)
{
    gboolean was_taken = FALSE;
    guint32 first, trials = fixture_trials(&first, database->server ? 1 : 3);
    for (guint32 seed = first; seed < first + trials; seed++)
        was_taken |= hold_a_trial(seed, (Kind[]){CHAINS, ANY_ROWS, OVERWRITES}[seed % 3], SEQUENCED);
    expect_taken(was_taken);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_strategy_gives_what_the_timeline_gives),
                                       cmocka_unit_test(so_do_the_shortcuts_for_overwritten_columns),
                                       cmocka_unit_test(so_do_the_shortcuts_for_long_chains),
                                       cmocka_unit_test(so_do_the_shortcuts_for_values_that_are_handed_on),
                                       cmocka_unit_test(so_does_the_shortcut_for_a_sequence)};
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
