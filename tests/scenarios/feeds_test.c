/* Random feeds of each kind in random runs, under a random strategy, against a plain model of rules 27 to 30.
 */
#include "scenarios/fixture.h"
#include "scenarios/trial.h"
#include "support/value.h"

#include <string.h>

typedef enum { PARTIAL, TWO_FEEDS, SEQUENCE, SNAPSHOTS, PARTIAL_UNDATED, KINDS } FeedKind;

/* Two tracked columns, an overwritten one and a carried one. */
enum { A, B, O, C, COLUMNS };
enum { KEYS = 30, RUNS = 5, HOURS = 96, STEP = 8, SILENT = 9 };

typedef struct {
    int key, feed, hour, order, run;
    gboolean deleted;
    int values[COLUMNS];
} FeedRow;

typedef struct {
    GRand *random;
    FeedKind kind;
    int tick; /* in hours */
    gboolean tombstones, keeps_staging;
    int run_hours[RUNS];
    GArray *counted; /* of FeedRow: those that the rules let count, at the times that they give them */
} FeedTrial;

static int roll(const FeedTrial *trial, int sides)
{
    return g_rand_int_range(trial->random, 0, sides);
}

/* The first feed has a, o and c, and the second b and o. */
static gboolean feed_has(const FeedTrial *trial, int feed, int column)
{
    return trial->kind != TWO_FEEDS || column == O || (column == B) == (feed == 1);
}

static int by_order(gconstpointer a, gconstpointer b)
{
    const FeedRow *one = a, *other = b;
    return one->hour != other->hour ? one->hour - other->hour
        : one->feed != other->feed  ? one->feed - other->feed
                                    : one->order - other->order;
}

typedef struct {
    gboolean live;
    int values[COLUMNS];
} Said;

/* What the key's rows before that hour have said. */
static Said said_before(const FeedTrial *trial, int key, int hour)
{
    Said said = {FALSE, {NO_VALUE, NO_VALUE, NO_VALUE, NO_VALUE}};
    gboolean deleted[2] = {FALSE, FALSE};
    for (guint i = 0; i < trial->counted->len; i++) {
        const FeedRow *row = &g_array_index(trial->counted, FeedRow, i);
        if (row->key != key || row->hour >= hour)
            continue;
        deleted[row->feed] = row->deleted;
        said.live = !deleted[0] && !deleted[1];
        for (int column = 0; column < COLUMNS; column++)
            if (feed_has(trial, row->feed, column)
                && (row->deleted ? column != O : row->values[column] != SILENT))
                said.values[column] = row->deleted ? NO_VALUE : row->values[column];
    }
    return said;
}

static const FeedRow *last_counted(const FeedTrial *trial, int key)
{
    for (guint i = trial->counted->len; i-- > 0;)
        if (g_array_index(trial->counted, FeedRow, i).key == key)
            return &g_array_index(trial->counted, FeedRow, i);
    return NULL;
}

static gboolean is_tied(const FeedTrial *trial, const FeedRow *row)
{
    for (guint i = 0; i < trial->counted->len; i++)
        if (g_array_index(trial->counted, FeedRow, i).key == row->key
            && !by_order(row, &g_array_index(trial->counted, FeedRow, i)))
            return TRUE;
    return FALSE;
}

static FeedRow random_feed_row(const FeedTrial *trial, int key, int run, int nth)
{
    gboolean is_whole = trial->kind == SEQUENCE || trial->kind == SNAPSHOTS;
    FeedRow row = {key,
                   trial->kind == TWO_FEEDS ? roll(trial, 2) : 0,
                   STEP * roll(trial, HOURS / STEP),
                   roll(trial, 2),
                   run,
                   roll(trial, 5) == 0,
                   {0}};
    for (int column = 0; column < COLUMNS; column++)
        row.values[column] = !is_whole && roll(trial, 2) ? SILENT : roll(trial, 3) - 1;
    /* Half of the rows come in time, which is what the shortcuts take. */
    if (trial->kind >= SNAPSHOTS || roll(trial, 2))
        row.hour = trial->run_hours[run];
    if (trial->kind == SEQUENCE || trial->kind == PARTIAL_UNDATED)
        row.order = 10 * run + nth - (trial->kind == SEQUENCE && !nth ? 15 * roll(trial, 2) : 0) + 20;
    return row;
}

/* Adds the row to the model. Returns whether it is to be staged, and counts it if it is stale. */
static gboolean take_row(FeedTrial *trial, FeedRow *row, int *stale)
{
    const FeedRow *last = trial->kind == SEQUENCE ? last_counted(trial, row->key) : NULL;
    FeedRow counted = *row;
    if (last && row->order <= last->order) {
        row->hour = MIN(row->hour, last->hour);
        return ++*stale;
    }
    counted.hour = last ? MAX(last->hour, row->hour) : row->hour;
    if (is_tied(trial, &counted))
        return FALSE;
    g_array_append_val(trial->counted, counted);
    return trial->kind != SNAPSHOTS || !row->deleted;
}

static int stage(FeedTrial *trial, int run)
{
    int stale = 0;
    for (int feed = 0; !trial->keeps_staging && feed < 2; feed++)
        link_exec(database->link, "DELETE FROM stg%d", feed);
    g_autoptr(GPtrArray) first = rows_new(), second = rows_new();
    for (int key = 0; key < KEYS; key++)
        for (int nth = 0, count = trial->kind == SNAPSHOTS ? 1 : roll(trial, 4); nth < count; nth++) {
            FeedRow row = random_feed_row(trial, key, run, nth);
            if (!take_row(trial, &row, &stale))
                continue;
            g_autofree char *time = hour_text(row.hour);
            g_autofree char *numbers =
                g_strdup_printf("%d|%d|%d|%d|%d|%s|%d|%d", key, row.values[A], row.values[B], row.values[O],
                                row.values[C], time, row.order, row.deleted);
            g_autofree char *line = rig_replace(numbers, "|-1", "|" LINK_NULL);
            g_ptr_array_add(row.feed ? second : first, g_strsplit(line, "|", 0));
        }
    link_insert(database->link, "stg0", first);
    link_insert(database->link, "stg1", second);
    g_array_sort(trial->counted, by_order);
    return stale;
}

static void set_up_trial(const FeedTrial *trial)
{
#define CHANGES "deleted_when: {column: op, in: [1]}"
#define SILENCES CHANGES ", order_by: seq, unchanged_when: {in: [" G_STRINGIFY(9) "]}"
    static const char *const sources[] = {
        "source: {table: stg0, changed_at: ts, " SILENCES "}",
        "feeds: [{query: 'SELECT id, a, o, c, ts, seq, op FROM stg0', changed_at: ts, " SILENCES "},\n"
        "            {query: 'SELECT id, b, o, ts, seq, op FROM stg1', changed_at: ts, " SILENCES "}]",
        "source: {table: stg0, changed_at: ts, sequence: seq, " CHANGES "}",
        "source: {table: stg0, mode: snapshot, snapshot_at: ts, max_deletes: 100%}",
        "source: {table: stg0, " SILENCES "}"};
    static const char *const ways[] = {"update_insert", "merge", "rebuild"};
    for (int feed = 0; feed < 2; feed++)
        link_exec(database->link,
                  "CREATE TABLE stg%d (id int, a int, b int, o int, c int, ts $time, seq int, op int)", feed);
    project_write(project,
                  "jobs:\n  j:\n    key: id\n    %s\n    track: [a, b]\n    overwrite: o\n    carry: c\n    "
                  "ignore: [ts, seq, op]\n    apply: %s\n    target: {table: dim, precision: %s%s}",
                  sources[trial->kind], ways[roll(trial, 3)], trial->tick == 24 ? "day" : "second",
                  trial->tombstones ? ", deleted_flag: gone" : "");
}

static char *as_text(const int *values, int count)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, values[i] == NO_VALUE ? "|" LINK_NULL : "|%d", values[i]);
    return g_string_free(text, FALSE);
}

static void check_key_at(const FeedTrial *trial, const GPtrArray *versions, int key, int hour)
{
    enum { KEY, START, END, VALUES };
    g_autofree char *written = hour_text(hour), *time = value_canonical(written);
    Said said = said_before(trial, key, hour + trial->tick);
    said.values[O] = said_before(trial, key, G_MAXINT).values[O];
    g_autoptr(GString) found = g_string_new(NULL);
    int shown = C;
    for (guint i = 0; i < versions->len; i++) {
        GStrv version = versions->pdata[i];
        if (g_ascii_strtoll(version[KEY], NULL, 10) != key || strcmp(version[START], time) > 0
            || (!g_str_equal(version[END], LINK_NULL) && strcmp(time, version[END]) >= 0))
            continue;
        /* A version of partial rows carries what had been said by its start. */
        shown = g_str_equal(version[START], time) && trial->kind <= TWO_FEEDS ? COLUMNS : C;
        for (int column = 0; column < shown; column++)
            g_string_append_printf(found, "|%s", version[VALUES + column]);
    }
    g_autofree char *wanted = as_text(said.values, said.live ? shown : 0);
    if (!g_str_equal(found->str, wanted))
        rig_fail(
            "key %d at %s is \"%s\" and should be \"%s\"; its versions are\n%s\nand its remembered rows\n%s",
            key, written, found->str, wanted,
            link_text(database->link, "SELECT * FROM dim WHERE id = %d ORDER BY valid_from", key),
            link_has_table(database->link, "scdd_memory_dim") ? link_text(
                database->link, "SELECT * FROM scdd_memory_dim WHERE c_id = %d ORDER BY happened", key)
                                                              : "");
}

static void check_history(const FeedTrial *trial)
{
    g_autoptr(GPtrArray) versions =
        link_rows(database->link, "SELECT id, valid_from, valid_to, a, b, o, c FROM dim%s",
                  trial->tombstones ? " WHERE NOT gone" : "");
    for (int key = 0; key < KEYS; key++)
        for (int hour = 0; hour <= HOURS; hour += trial->tick)
            check_key_at(trial, versions, key, hour);
}

static Outcome *play(const FeedTrial *trial, const char *command, int run)
{
    static const char *const strategies[] = {"timeline", "lookup", "scan keep_new chain bulk",
                                             "lookup keep_all chain_in_join"};
    g_autofree char *time = hour_text(trial->kind == SNAPSHOTS ? HOURS : trial->run_hours[run]);
    project_setenv(project, "SCDD_STRATEGY", strategies[roll(trial, G_N_ELEMENTS(strategies))]);
    Outcome *outcome = project_run(project, "%s j --json --as-of '%s'%s", command, time,
                                   trial->kind == SNAPSHOTS ? " --backfill" : "");
    outcome_expect(outcome, 0);
    return outcome;
}

static void hold_a_trial(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) counted = g_array_new(FALSE, FALSE, sizeof(FeedRow));
    g_autoptr(GPtrArray) before_runs = g_ptr_array_new_with_free_func(g_free);
    FeedTrial trial = {random, seed % KINDS, .counted = counted};
    trial.tick = trial.kind != SNAPSHOTS && roll(&trial, 3) == 0 ? 24 : STEP;
    trial.tombstones = roll(&trial, 2);
    trial.keeps_staging = trial.kind <= TWO_FEEDS && roll(&trial, 2);
    for (int run = 0; run < RUNS; run++) {
        int other = trial.kind == SNAPSHOTS ? roll(&trial, run + 1) : run;
        trial.run_hours[run] = trial.run_hours[other];
        trial.run_hours[other] = 2 * STEP * (run + 1);
    }
    fixture_set_up(NULL);
    set_up_trial(&trial);
    g_autofree char *job = rig_read_file(project->file);
    for (int run = 0; run < RUNS; run++) {
        rig_set_place("seed %u, run %d, with\n%s", seed, run + 1, strstr(job, "jobs:"));
        g_ptr_array_add(before_runs, link_dump(database->link, "dim"));
        int stale = stage(&trial, run);
        g_autoptr(Outcome) planned = play(&trial, "plan", run), done = play(&trial, "run", run),
                           again = play(&trial, "run", run);
        assert_int_equal(outcome_number(done, 0, "stale"), stale);
        expect_as_planned(planned, done);
        check_history(&trial);
        /* Without dates, rows that come again are new ones, and a delete among them clears what they are
         * silent on. */
        assert_true(trial.kind == PARTIAL_UNDATED || !outcome_number(again, 0, "written"));
    }
    project_expect(project, 0, "verify j");
    for (int run = RUNS; trial.kind != PARTIAL_UNDATED && run-- > 0;) {
        project_expect(project, 0, "undo j");
        g_autofree char *found = link_dump(database->link, "dim");
        assert_string_equal(found, before_runs->pdata[run]);
    }
}

static void history_matches_the_model_for_each_kind_of_feed(G_GNUC_UNUSED void **state)
{
    guint32 first, trials = fixture_trials(&first, database->server ? 2 : KINDS);
    for (guint32 seed = first; seed < first + trials; seed++)
        hold_a_trial(seed);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(history_matches_the_model_for_each_kind_of_feed)};
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
