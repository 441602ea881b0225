/* What a valid job file gives. */
#include "job_file.h"

#define EVERY_KEY                                                                                            \
    "version: 1\n"                                                                                           \
    "connections:\n"                                                                                         \
    "  dw: {odbc: DSN=dw, password_file: pw, dialect: oracle, dialect_dir: my/sql}\n"                        \
    "  crm: {odbc: DSN=crm}\n"                                                                               \
    "jobs:\n"                                                                                                \
    "  feed:\n"                                                                                              \
    "    connection: dw\n"                                                                                   \
    "    source: {table: s.t, where: a > 0, compute: {n: upper(m)}, changed_at: at, order_by: [x, y],\n"     \
    "      deleted_when: {column: op, in: [D, 3, '']}, max_changes: 0.1%, after_load: delete,\n"             \
    "      watermark: {column: w, overlap: 5m}, ready_when: 'SELECT 1;'}\n"                                  \
    "    target:\n"                                                                                          \
    "      table: dim\n"                                                                                     \
    "      surrogate_key: {column: sk, sequence: seq}\n"                                                     \
    "      valid_from: {column: vf, first: 1970-01-02}\n"                                                    \
    "      valid_to: {column: vt, open: '1970-01-03T01:00:00.5+01:00', inclusive: true}\n"                   \
    "      current_flag: {column: cur, current: \"it's\", expired: ''}\n"                                    \
    "      deleted_flag: {column: del, deleted: true, live: 0}\n"                                            \
    "      version_number: {column: v}\n"                                                                    \
    "      row_inserted_at: ins\n"                                                                           \
    "      row_updated_at: upd\n"                                                                            \
    "      precision: second\n"                                                                              \
    "      new_columns: add\n"                                                                               \
    "    key: [k1, k2]\n"                                                                                    \
    "    track: tr\n"                                                                                        \
    "    overwrite: ow\n"                                                                                    \
    "    overwrite_current: oc\n"                                                                            \
    "    fixed: fx\n"                                                                                        \
    "    carry: ca\n"                                                                                        \
    "    ignore: []\n"                                                                                       \
    "    inherit: ih\n"                                                                                      \
    "    previous: {was: tr}\n"                                                                              \
    "    latest: {now: tr}\n"                                                                                \
    "    on_bad_row: reject\n"                                                                               \
    "    late_window: 5d\n"                                                                                  \
    "    apply: rebuild\n"                                                                                   \
    "    batch_rows: 50_000\n"                                                                               \
    "    timezone: Asia/Tokyo\n"                                                                             \
    "    timeout: 1h30m\n"                                                                                   \
    "    lock_timeout: 0s\n"                                                                                 \
    "    retention: 7d\n"                                                                                    \
    "    schedule: {cron: '30 2 * * *', timezone: europe/berlin}\n"                                          \
    "  extract:\n"                                                                                           \
    "    connection: DW\n"                                                                                   \
    "    source: {query: SELECT 1, connection: crm, mode: Snapshot, snapshot_at: day, on_missing: keep,\n"   \
    "      scope: land, max_deletes: 25}\n"                                                                  \
    "    target: dim2\n"                                                                                     \
    "    key: id\n"                                                                                          \
    "    track: []\n"                                                                                        \
    "    depends_on: [FEED, feed]\n"                                                                         \
    "    schedule: {every: 15m}\n"                                                                           \
    "  joined:\n"                                                                                            \
    "    connection: dw\n"                                                                                   \
    "    sources: [a, {table: b, starts_at: since, required: yes,\n"                                         \
    "                  ends_at: {column: until, open: 1970-01-05, inclusive: true}}]\n"                      \
    "    target: dim3\n"                                                                                     \
    "    key: id\n"                                                                                          \
    "    schedule: {poll: 200ms}\n"                                                                          \
    "service: {socket: run/s, workers: 2, metrics_file: /m.prom, stop_timeout: 1m}\n"

static void assert_pair(const GPtrArray *pairs, const char *name, const char *value)
{
    assert_int_equal(pairs->len, 1);
    assert_string_equal(((const Pair *)pairs->pdata[0])->name, name);
    assert_string_equal(((const Pair *)pairs->pdata[0])->value, value);
}

static void check_feed_source(const Source *source)
{
    assert_string_equal(source->table, "s.t");
    assert_string_equal(source->where, "a > 0");
    assert_pair(source->compute, "n", "upper(m)");
    assert_string_equal(source->changed_at.column, "at");
    assert_list(source->order_by, "x|y");
    assert_string_equal(source->deleted_when.column, "op");
    assert_list(source->deleted_when.values, "D|3|");
    assert_true(source->max_changes.set && source->max_changes.percent && source->max_changes.amount == 0.1);
    assert_int_equal(source->after_load, AFTER_LOAD_DELETE);
    assert_string_equal(source->watermark.column, "w");
    assert_int_equal(source->watermark.overlap_span, 5 * G_TIME_SPAN_MINUTE);
    assert_string_equal(source->ready_when, "SELECT 1");
}

static void check_feed_target(const Target *target)
{
    char *texts[] = {target->table,
                     target->surrogate_key.column,
                     target->surrogate_key.sequence,
                     target->valid_from.column,
                     target->valid_to.column,
                     target->current_flag.column,
                     target->current_flag.yes,
                     target->current_flag.no,
                     target->deleted_flag.column,
                     target->deleted_flag.yes,
                     target->deleted_flag.no,
                     target->version_number,
                     target->row_inserted_at,
                     target->row_updated_at,
                     NULL};
    assert_list(texts, "dim|sk|seq|vf|vt|cur|it's||del|true|0|v|ins|upd");
    assert_true(target->valid_from.first.set && !target->valid_from.first.zoned);
    assert_int_equal(target->valid_from.first.micros, G_TIME_SPAN_DAY);
    assert_true(target->valid_to.open.zoned && target->valid_to.inclusive);
    assert_int_equal(target->valid_to.open.micros, 2 * G_TIME_SPAN_DAY + 500000);
    assert_int_equal(target->precision, PRECISION_SECOND);
    assert_int_equal(target->new_columns, NEW_COLUMNS_ADD);
}

static void check_feed(const Job *job)
{
    assert_in_scratch(job->connection->password_file, "pw");
    assert_string_equal(job->connection->dialect, "oracle");
    assert_in_scratch(job->connection->dialect_dir, "my/sql");
    check_feed_source(job->source);
    check_feed_target(&job->target);
    assert_list(job->key, "k1|k2");
    assert_list(job->track, "tr");
    assert_list(job->overwrite, "ow");
    assert_list(job->overwrite_current, "oc");
    assert_list(job->fixed, "fx");
    assert_list(job->carry, "ca");
    assert_list(job->ignore, "");
    assert_list(job->inherit, "ih");
    assert_pair(job->previous, "was", "tr");
    assert_pair(job->latest, "now", "tr");
    assert_int_equal(job->on_bad_row, ON_BAD_ROW_REJECT);
    assert_int_equal(job->late_window, 5 * G_TIME_SPAN_DAY);
    assert_int_equal(job->apply, APPLY_REBUILD);
    assert_int_equal(job->batch_rows, 50000);
    assert_string_equal(g_time_zone_get_identifier(job->timezone), "Asia/Tokyo");
    assert_int_equal(job->timeout, 90 * G_TIME_SPAN_MINUTE);
    assert_int_equal(job->lock_timeout, 0);
    assert_int_equal(job->retention, 7 * G_TIME_SPAN_DAY);
    assert_int_equal(job->schedule.kind, SCHEDULE_CRON);
    assert_string_equal(job->schedule.cron, "30 2 * * *");
    assert_string_equal(g_time_zone_get_identifier(job->schedule.timezone), "Europe/Berlin");
}

static void check_extract(const Job *job)
{
    const Source *source = job->source;
    assert_string_equal(job->connection->odbc, "DSN=dw");
    assert_string_equal(source->connection->odbc, "DSN=crm");
    assert_string_equal(source->query, "SELECT 1");
    assert_int_equal(source->mode, MODE_SNAPSHOT);
    assert_string_equal(source->snapshot_at.column, "day");
    assert_int_equal(source->on_missing, ON_MISSING_KEEP);
    assert_list(source->scope, "land");
    assert_true(source->max_deletes.set && !source->max_deletes.percent && source->max_deletes.amount == 25);
    assert_list(job->track, "");
    assert_list(job->depends_on, "feed");
    assert_int_equal(job->schedule.kind, SCHEDULE_EVERY);
    assert_int_equal(job->schedule.interval, 15 * G_TIME_SPAN_MINUTE);
}

static void check_joined(const Job *job)
{
    assert_null(job->source);
    assert_int_equal(job->sources->len, 2);
    const Source *undated = job->sources->pdata[0], *dated = job->sources->pdata[1];
    assert_string_equal(undated->table, "a");
    assert_false(undated->required || undated->starts_at || undated->ends_at.column);
    assert_string_equal(dated->starts_at, "since");
    assert_string_equal(dated->ends_at.column, "until");
    assert_int_equal(dated->ends_at.open.micros, 4 * G_TIME_SPAN_DAY);
    assert_true(dated->required && dated->ends_at.inclusive);
    assert_int_equal(job->schedule.kind, SCHEDULE_POLL);
    assert_int_equal(job->schedule.interval, 200 * G_TIME_SPAN_MILLISECOND);
}

static Config *thaw_job(const Config *config, guint index)
{
    g_autofree char *frozen = config_freeze_job(config, job_at(config, index));
    Config *thawed = config_thaw(frozen, NULL);
    assert_non_null(thawed);
    return thawed;
}

static void every_key_is_read_and_survives_freezing(void **state G_GNUC_UNUSED)
{
    void (*const checks[])(const Job *) = {check_feed, check_extract, check_joined};
    g_autoptr(Config) config = load(EVERY_KEY);
    for (guint i = 0; i < G_N_ELEMENTS(checks); i++) {
        checks[i](job_at(config, i));
        g_autoptr(Config) thawed = thaw_job(config, i);
        assert_int_equal(thawed->jobs->len, 1);
        assert_string_equal(thawed->folder, config->folder);
        checks[i](job_at(thawed, 0));
    }
    assert_in_scratch(config->service.socket, "run/s");
    assert_int_equal(config->service.workers, 2);
    assert_string_equal(config->service.metrics_file, "/m.prom");
    assert_int_equal(config->service.stop_timeout, G_TIME_SPAN_MINUTE);
}

static void defaults_are_filled_in(void **state G_GNUC_UNUSED)
{
    g_setenv("RUNTIME_DIRECTORY", "/run/one:/run/two", TRUE);
    g_autoptr(Config) config = load(JOB(PLAIN));
    const Job *job = job_at(config, 0);
    assert_ptr_equal(job->connection, config->connections->pdata[0]);
    assert_false(job->track || job->sources || job->depends_on || job->source->max_deletes.set);
    assert_false(job->target.surrogate_key.column || job->target.valid_from.column
                 || job->target.valid_to.column || job->target.current_flag.column
                 || job->target.valid_to.open.set);
    assert_int_equal(job->source->mode, MODE_CHANGES);
    assert_int_equal(job->target.precision, PRECISION_OF_COLUMN);
    assert_int_equal(job->schedule.kind, SCHEDULE_NONE);
    assert_true(job->timeout == SPAN_UNLIMITED && job->late_window == SPAN_UNLIMITED);
    assert_int_equal(job->lock_timeout, 60 * G_TIME_SPAN_SECOND);
    assert_int_equal(job->retention, 90 * G_TIME_SPAN_DAY);
    assert_string_equal(config->service.socket, "/run/one/scdd.sock");
    assert_int_equal(config->service.workers, 4);
    assert_int_equal(config->service.stop_timeout, 30 * G_TIME_SPAN_SECOND);
}

static void spellings_of_one_job_freeze_alike(void **state G_GNUC_UNUSED)
{
    static const char *const same[][2] = {
        {JOB(PLAIN), JOB("key: [id], target: {table: t}, source: {table: s, connection: DW, mode: changes}")},
        {JOB(PLAIN), WITH("timeout: none, late_window: null, lock_timeout: 1m, timezone: utc, previous: {}")},
        {JOB(PLAIN), TARGET("valid_to: {open: NULL, inclusive: False}")},
        {TARGET("valid_to: e"), TARGET("valid_to: {column: e, open: }")},
        {SOURCE("table: s, watermark: w"), SOURCE("table: s, watermark: {column: w, overlap: 0}")},
        {WITH("track: 'null'"), WITH("track: !!str null")},
        {JOB(PLAIN),
         CONNECTION "x-a: &a {key: id, target: no}\nx-b: &b {key: no, source: s}\n"
                    "jobs: {j: {<<: [*a, *b], target: t}}"},
        {JOB(PLAIN),
         CONNECTION "x-a: &a {key: id, carry: c}\nx-b: &b {<<: *a, source: s}\n"
                    "jobs: {j: {target: t, carry: ~, <<: *b}}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++) {
        g_autofree char *expected = frozen_job_of(same[i][0]);
        assert_text_taken(frozen_job_of(same[i][1]), expected);
    }
}

static void a_number_overlaps_a_numeric_watermark(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = load(SOURCE("table: s, watermark: {column: n, overlap: 2.5}"));
    g_autoptr(Config) thawed = thaw_job(config, 0);
    assert_true(job_at(thawed, 0)->source->watermark.overlap_number == 2.5);
    assert_int_equal(job_at(thawed, 0)->source->watermark.overlap_span, 0);
}

static void sql_loses_only_its_closing_semicolon(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {SOURCE("query: ' SELECT 1 ; ; '"), "SELECT 1"},
        {SOURCE("query: \"SELECT 1; -- it's all\\n/* ; */\""), "SELECT 1"},
        {SOURCE("query: \"SELECT '; -- a'\""), "SELECT '; -- a'"},
        {SOURCE("query: \"SELECT 'it\\\\'s';\""), "SELECT 'it\\'s'"},
        {SOURCE("query: \"SELECT '${HOME}\u00A0'\""), "SELECT '${HOME}\u00A0'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Config) config = load(cases[i][0]);
        assert_string_equal(job_at(config, 0)->source->query, cases[i][1]);
    }
}

static void variables_expand_once_and_thawing_does_not_repeat_it(void **state G_GNUC_UNUSED)
{
    g_setenv("SCDD_TEST_PASSWORD", "${HOME}%41\xE9", TRUE);
    g_setenv("SCDD_TEST_WORKERS", "7", TRUE);
    g_autoptr(Config) config =
        load("connections: {dw: {odbc: 'A=$${B};C=${SCDD_TEST_UNSET:-d};PWD=${SCDD_TEST_PASSWORD}$'}}\n"
             "service: {workers: '${SCDD_TEST_WORKERS}'}\njobs: {j: {" PLAIN "}}");
    assert_int_equal(config->service.workers, 7);
    g_autoptr(Config) thawed = thaw_job(config, 0);
    assert_string_equal(job_at(thawed, 0)->connection->odbc, "A=${B};C=d;PWD=${HOME}%41\xE9$");
}

static void a_damaged_frozen_job_is_an_error(void **state G_GNUC_UNUSED)
{
    g_autofree char *frozen = frozen_job_of(JOB(PLAIN));
    frozen[strlen(frozen) - 1] = '\0';
    const char *const texts[] = {frozen, "", "[]", "{\"path\": 1}"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(config_thaw(texts[i], &error));
        assert_contains(error->message, "damaged");
    }
}

#define NAMED(name, more) "  " name ": {" PLAIN more "}\n"

static void jobs_follow_their_dependencies_and_are_found_by_name(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = load(CONNECTION "jobs:\n" NAMED("a", ", depends_on: [\u00C9, d]") NAMED(
        "b", "") NAMED("\u00E9", ", depends_on: d") NAMED("d", "") NAMED("xy", "") NAMED("XY", ""));
    assert_jobs(config->jobs, "d|\u00E9|a|b|xy|XY");
    g_autoptr(GPtrArray) some = config_select_jobs(config, (char *[]){"B", "XY", "d", "b", NULL}, NULL);
    assert_jobs(some, "d|b|XY");
    g_autoptr(GPtrArray) all = config_select_jobs(config, NULL, NULL);
    assert_int_equal(all->len, 6);
    assert_ptr_equal(config_find_job(config, "A", NULL), job_at(config, 2));
    g_autoptr(GError) ambiguous = NULL;
    assert_null(config_find_job(config, "Xy", &ambiguous));
    assert_contains(ambiguous->message, "differ only in letter case");
    g_autoptr(GError) unknown = NULL;
    assert_null(config_select_jobs(config, (char *[]){"a", "xyz", NULL}, &unknown));
    assert_int_equal(error_exit_status(unknown), ERROR_WRONG);
    assert_contains(unknown->message, "no job named \"xyz\"\nhint: did you mean \"xy\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read_and_survives_freezing),
        cmocka_unit_test(defaults_are_filled_in),
        cmocka_unit_test(spellings_of_one_job_freeze_alike),
        cmocka_unit_test(a_number_overlaps_a_numeric_watermark),
        cmocka_unit_test(sql_loses_only_its_closing_semicolon),
        cmocka_unit_test(variables_expand_once_and_thawing_does_not_repeat_it),
        cmocka_unit_test(a_damaged_frozen_job_is_an_error),
        cmocka_unit_test(jobs_follow_their_dependencies_and_are_found_by_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
