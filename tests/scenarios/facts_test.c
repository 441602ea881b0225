/* Members and facts arrive in any order, with late rows and undos. After each step every fact must be where a
 * plain model of rule 31 puts it. */
#include "scenarios/fixture.h"
#include "scenarios/trial.h"
#include "support/value.h"

#include <string.h>

enum { KEYS = 14, STEPS = 7, HOURS = 96 };

#define UNKNOWN "-1"
#define OTHER_UNKNOWN "-2"

typedef struct {
    GRand *random;
    gboolean is_plain, has_unknown, infers, is_strict, is_inclusive, has_tombstones, removes_empty, by_day;
    int sales;
} Star;

static int roll(const Star *star, int sides)
{
    return g_rand_int_range(star->random, 0, sides);
}

static void set_up_star(const Star *star)
{
    link_exec(database->link, "CREATE TABLE stg (id int, v int, ts $time, op int)");
    link_exec(database->link, "CREATE TABLE dim (scd_id $identity, id int, v int, guessed int, gone int%s)",
              star->is_plain ? "" : ", valid_from $time, valid_to $time");
    link_exec(
        database->link,
        "CREATE TABLE sale (n int PRIMARY KEY, buyer int, seller int, sold $time, buyer_sk bigint, seller_sk "
        "bigint, now_sk bigint, "
        "FOREIGN KEY (buyer_sk) REFERENCES dim (scd_id), FOREIGN KEY (seller_sk) REFERENCES dim (scd_id))");
    project_write(
        project,
        "jobs:\n  j:\n    key: id\n    source: {table: stg, changed_at: ts, deleted_when: op}\n    apply: "
        "%s\n    %s\n"
        "    target: {table: dim, inferred_flag: guessed%s%s%s%s%s%s}\n"
        "    facts:\n      - {table: sale, surrogate_key: buyer_sk, key: buyer, at: sold, infer: %s}\n"
        "      - {table: sale, surrogate_key: seller_sk, key: seller, at: sold, strict: %s}\n"
        "      - {table: sale, surrogate_key: now_sk, key: buyer}",
        roll(star, 2) ? "merge" : "update_insert", star->is_plain ? "track: []" : "track: v",
        star->is_plain     ? ""
            : star->by_day ? ", precision: day"
                           : ", precision: second",
        star->infers && !star->is_plain ? ", valid_from: {first: 2000-01-01}" : "",
        star->is_inclusive ? ", valid_to: {inclusive: true, open: 2099-12-31}" : "",
        star->has_unknown ? ", unknown: [{surrogate_key: " UNKNOWN
                            ", values: {id: 3, v: 99}}, {surrogate_key: " OTHER_UNKNOWN "}]"
                          : "",
        star->has_tombstones ? ", deleted_flag: gone" : "",
        star->removes_empty ? ", empty_versions: delete" : "", star->infers ? "true" : "false",
        star->is_strict ? "true" : "false");
}

static void add_row(GPtrArray *rows, char *line)
{
    g_ptr_array_add(rows, g_strsplit(line, "|", 0));
    g_free(line);
}

static void stage(Star *star)
{
    g_autoptr(GPtrArray) members = rows_new(), sales = rows_new();
    for (int key = 0; key < KEYS; key++) {
        g_autofree char *time = hour_text(24 * roll(star, HOURS / 24) + 12 * roll(star, 2));
        if (roll(star, 3) == 0)
            add_row(
                members,
                g_strdup_printf("%d|%d|%s|%s", key, roll(star, 3), time, roll(star, 3) ? LINK_NULL : "1"));
    }
    for (int count = roll(star, 12); count > 0; count--) {
        g_autofree char *time = roll(star, 10) ? hour_text(6 * roll(star, HOURS / 6)) : g_strdup(LINK_NULL);
        g_autofree char *seller =
            roll(star, 10) ? g_strdup_printf("%d", roll(star, KEYS)) : g_strdup(LINK_NULL);
        add_row(sales,
                g_strdup_printf("%d|%d|%s|%s|~|~|~", ++star->sales, roll(star, KEYS + 2), seller, time));
    }
    link_exec(database->link, "DELETE FROM stg");
    link_insert(database->link, "stg", members);
    link_insert(database->link, "sale", sales);
}

enum { SURROGATE, KEY, GONE, START, END };

static gboolean is_null(const char *value)
{
    return g_str_equal(value, LINK_NULL);
}

/* Canonical times sort as text. */
static gboolean ends_after(const Star *star, GStrv version, const char *time)
{
    return is_null(version[END]) || strcmp(time, version[END]) < star->is_inclusive;
}

/* `versions` come by their starts. A `time` of NULL is for the newest. */
static const char *right_version(const Star *star, const GPtrArray *versions, const char *key,
                                 const char *time, gboolean strict)
{
    GStrv found = NULL;
    g_autofree char *tick = time ? g_strndup(time, star->by_day ? strlen("2024-03-01") : strlen(time)) : NULL;
    for (guint i = 0; i < versions->len && !is_null(key) && !(time && is_null(time)); i++) {
        GStrv version = versions->pdata[i];
        if (!g_str_equal(version[KEY], key))
            continue;
        if (star->is_plain)
            return version[SURROGATE];
        gboolean has_started = !tick || strcmp(version[START], tick) <= 0;
        if (!g_str_equal(version[GONE], "1") && ends_after(star, version, version[START])
            && (strict ? has_started && ends_after(star, version, tick) : has_started || !found))
            found = version;
    }
    return found ? found[SURROGATE] : star->has_unknown ? UNKNOWN : LINK_NULL;
}

static void check_sales(const Star *star, gboolean after_run)
{
    enum { N, BUYER, SELLER, SOLD, POINTERS };
    g_autoptr(GPtrArray) versions = link_rows(
        database->link,
        star->is_plain
            ? "SELECT scd_id, id, gone FROM dim WHERE scd_id > 0"
            : "SELECT scd_id, id, gone, valid_from, valid_to FROM dim WHERE scd_id > 0 ORDER BY valid_from");
    g_autoptr(GPtrArray) sales =
        link_rows(database->link, "SELECT n, buyer, seller, sold, buyer_sk, seller_sk, now_sk FROM sale");
    for (guint i = 0; i < sales->len; i++) {
        GStrv sale = sales->pdata[i];
        const char *wanted[] = {right_version(star, versions, sale[BUYER], sale[SOLD], FALSE),
                                right_version(star, versions, sale[SELLER], sale[SOLD], star->is_strict),
                                right_version(star, versions, sale[BUYER], NULL, FALSE)};
        for (size_t column = 0; column < G_N_ELEMENTS(wanted); column++)
            if (!g_str_equal(sale[POINTERS + column], wanted[column]))
                rig_fail("sale %s points at %s in its column %zu, and not at %s:\n%s\n%s", sale[N],
                         sale[POINTERS + column], column, wanted[column], rows_text(sales, FALSE),
                         link_dump(database->link, "dim"));
    }
    if (after_run && star->infers)
        link_expect(database->link,
                    "SELECT n FROM sale WHERE buyer NOT IN (SELECT id FROM dim WHERE scd_id > 0)", "");
}

static int count_moved(const GPtrArray *before, const GPtrArray *after)
{
    int moved = 0;
    for (guint i = 0; i < before->len; i++)
        for (int column = 0; column < 3; column++)
            moved += !g_str_equal(((GStrv)before->pdata[i])[column], ((GStrv)after->pdata[i])[column]);
    return moved;
}

/* Returns whether the run changed the target. */
static gboolean load_as_planned(Star *star)
{
    static const char pointers[] = "SELECT buyer_sk, seller_sk, now_sk FROM sale ORDER BY n";
    stage(star);
    g_autoptr(GPtrArray) before = link_rows(database->link, pointers);
    g_autoptr(Outcome) planned = project_run(project, "plan j --json"),
                       done = project_run(project, "run j --json");
    outcome_expect(planned, 0);
    outcome_expect(done, 0);
    g_autoptr(GPtrArray) after = link_rows(database->link, pointers);
    check_sales(star, TRUE);
    assert_int_equal(outcome_number(done, 0, "facts"), count_moved(before, after));
    assert_int_equal(outcome_number(planned, 0, "facts"), outcome_number(done, 0, "facts"));
    assert_int_equal(outcome_number(planned, 0, "inferred"), outcome_number(done, 0, "inferred"));
    expect_count("run j", "facts", 0);
    return outcome_number(done, 0, "written") > 0;
}

static void hold_a_trial(guint32 seed, const char *strategy)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) undoable = g_ptr_array_new_with_free_func(g_free);
    Star star = {.random = random, .is_plain = seed % 4 == 3};
    gboolean *choices[] = {&star.has_unknown,  &star.infers,        &star.has_tombstones, &star.is_strict,
                           &star.is_inclusive, &star.removes_empty, &star.by_day};
    for (size_t i = 0; i < (star.is_plain ? 3 : G_N_ELEMENTS(choices)); i++)
        *choices[i] = roll(&star, 2);
    fixture_set_up(NULL);
    set_up_star(&star);
    if (strategy)
        project_setenv(project, "SCDD_STRATEGY", strategy);
    g_autofree char *job = rig_read_file(project->file);
    for (int step = 0; step < STEPS; step++) {
        rig_set_place("seed %u, step %d, strategy %s, with\n%s", seed, step + 1, strategy ? strategy : "free",
                      strstr(job, "jobs:"));
        g_autofree char *members =
            link_text(database->link, "SELECT * FROM dim WHERE scd_id > 0 ORDER BY scd_id");
        if (!undoable->len || roll(&star, 4)) {
            if (load_as_planned(&star))
                g_ptr_array_add(undoable, g_steal_pointer(&members));
            continue;
        }
        project_expect(project, 0, "undo j");
        link_expect(database->link, "SELECT * FROM dim WHERE scd_id > 0 ORDER BY scd_id",
                    undoable->pdata[undoable->len - 1]);
        g_ptr_array_remove_index(undoable, undoable->len - 1);
        check_sales(&star, FALSE);
    }
    project_expect(project, 0, "verify j");
}

static void every_fact_is_where_the_model_puts_it(G_GNUC_UNUSED void **state)
{
    guint32 first, trials = fixture_trials(&first, database->server ? 1 : 4);
    for (guint32 seed = first; seed < first + trials; seed++) {
        hold_a_trial(seed, NULL);
        hold_a_trial(seed, "moments");
    }
}

static void two_jobs_and_a_loader_share_a_fact_table(G_GNUC_UNUSED void **state)
{
    enum { ROUNDS = 4, SALES = 200 };
    link_exec(database->link, "CREATE TABLE stg (id int, v int, ts $time)");
    link_exec(database->link,
              "CREATE TABLE sale (n int PRIMARY KEY, id int, sold $time, a_sk bigint, b_sk bigint)");
    project_write(project,
                  "jobs:\n"
                  "  a: {key: id, source: {table: stg, changed_at: ts}, target: {table: dim_a, unknown: -1}, "
                  "facts: {table: sale, surrogate_key: a_sk, key: id, at: sold}}\n"
                  "  b: {key: id, source: {table: stg, changed_at: ts}, target: {table: dim_b, unknown: -1}, "
                  "facts: {table: sale, surrogate_key: b_sk, key: id, at: sold}}");
    project_expect(project, 0, "run");
    for (int round = 0; round < ROUNDS; round++) {
        link_exec(database->link, "INSERT INTO stg VALUES (0, %d, '2024-03-0%d'), (1, %d, '2024-03-0%d')",
                  round, round + 1, round, round + 1);
        Process *one = project_start(project, "run a"), *other = project_start(project, "run b");
        for (int n = round * SALES; n < (round + 1) * SALES; n++)
            rig_wait_until(link_try(database->link,
                                    "INSERT INTO sale VALUES (%d, %d, '2024-04-01', NULL, NULL)", n, n % 2));
        g_autoptr(Outcome) first = process_finish(one), second = process_finish(other);
        outcome_expect(first, 0);
        outcome_expect(second, 0);
    }
    project_expect(project, 0, "run");
    link_expect(database->link,
                "SELECT COUNT(*) FROM sale s JOIN dim_a a ON a.scd_id = s.a_sk JOIN dim_b b ON b.scd_id = "
                "s.b_sk WHERE a.v = 3 AND b.v = 3 AND a.id = s.id AND b.id = s.id",
                "800");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_fact_is_where_the_model_puts_it),
                                       fixture_test(two_jobs_and_a_loader_share_a_fact_table)};
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
