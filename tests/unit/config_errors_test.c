/* What a wrong job file is told. */
#include "job_file.h"

#define assert_all_refused(cases)                                                                            \
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)                                                         \
    assert_refused((cases)[i][0], (cases)[i][1])

static void wrong_keys_are_placed_and_corrected(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {CONNECTION "jobs:\n  j:\n    trak: a\n",
         "/scdd.yaml:4:5: job \"j\": unknown key \"trak\"\nhint: did you mean \"track\"?"},
        {CONNECTION "Jobs: {}", ":2:1: unknown key \"Jobs\"\nhint: did you mean \"jobs\"?"},
        {TARGET("valid_to: {opne: 2000-01-01}"), "\"opne\" in target.valid_to\nhint: did you mean \"open\"?"},
        {WITH("changed_at: ts"), "changed_at belongs under source"},
        {TARGET("overwrite: a"), "overwrite belongs one level further out"},
        {WITH("x-note: a"), "unknown key \"x-note\""},
        {WITH("schedule: {fortnightly: 1}"), "the keys here are poll, every, cron, timezone"},
        {SOURCE("table: s, starts_at: a"), "starts_at fits only an entry of `sources`"},
        {JOB("target: t, key: id, sources: [{table: s, mode: snapshot}]"),
         "mode fits only a job with one `source`"},
        {SOURCE("table: s, where: a IN (1, 2)"), "a value that holds a comma needs quotes"},
        {SOURCE("table: s, compute: {a: f(b, c)}"), "a value that holds a comma needs quotes"},
        {WITH("track:a"), "colon needs a space"},
        {CONNECTION "jobs:\n  j: {}\n  j: {}\n", ":4:3: the key \"j\" is repeated; it is first in line 3"},
        {"x-a: &a {}\njobs: {<<: *a, <<: *a}", "the key \"<<\" is repeated"},
        {"jobs: {<<: [a]}", "`<<` takes a mapping"},
        {"jobs: {[a]: b}", "a key must be a name"},
        {"jobs: [a]", "jobs must be a mapping"},
        {"version: 2\nnovelty: 1", ":1:10: version must be 1, not \"2\""},
        {"x-a: &a [1, *a]", ":1:13: the alias *a is inside its own anchor"},
        {"x-a: &a {<<: *a}", "makes a cycle"},
        {"jobs: *a", "the alias *a has no anchor"},
        {"jobs: !include a.yaml", "YAML tags"},
    };
    assert_all_refused(cases);
}

static void wrong_values_say_what_is_wanted(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {JOB("source: s, target: t"), "job \"j\": key is missing"},
        {JOB("source: s, key: id, target: {precision: day}"), "target.table is missing"},
        {JOB("source: s, target: t, key: []"), "key cannot be an empty list"},
        {JOB("sources: [], target: t, key: id"), "sources cannot be an empty list"},
        {WITH("track: "), "track has no value"},
        {WITH("track: [a, '']"), "track must be a name, not \"\""},
        {WITH("track: [[a]]"), "track must be a name, not a list"},
        {WITH("previous: a"), "previous must be a mapping"},
        {WITH("apply: merg"),
         "one of update_insert, merge, rebuild, not \"merg\"\nhint: did you mean \"merge\"?"},
        {WITH("batch_rows: 0"), "batch_rows must be a whole number from 1"},
        {WITH("batch_rows: 1.000"), "batch_rows must be a whole number"},
        {WITH("batch_rows: 99999999999999999999"), "batch_rows must be a whole number"},
        {WITH("timeout: 30"), "timeout must be a duration, not \"30\""},
        {WITH("timeout: 5\u00A0s"), "\"5<non-breaking space>s\""},
        {WITH("schedule: {poll: 0s}"), "schedule.poll must be at least 1ms"},
        {WITH("schedule: {cron: '61 * * * *'}"),
         ":2:60: job \"j\": schedule.cron \"61 * * * *\": the minute"},
        {WITH("timezone: Europe/Berlni"), "did you mean \"Europe/Berlin\"?"},
        {WITH("timezone: tokyo"), "did you mean \"Asia/Tokyo\"?"},
        {WITH("timezone: UTC+2"), "timezone must be UTC or an IANA time zone"},
        {WITH("timezone: /etc/localtime"), "timezone must be UTC or an IANA time zone"},
        {WITH("connection: wd"), "no connection named \"wd\"\nhint: did you mean \"dw\"?"},
        {SOURCE("query: ' ; '"), "source.query must be SQL"},
        {SOURCE("query: \"SELECT \\0\""), "NUL character"},
        {SOURCE("table: s, max_changes: -1"), "source.max_changes must be a count"},
        {SOURCE("table: s, max_changes: 0.1"), "source.max_changes must be a count"},
        {SOURCE("table: s, watermark: {overlap: 5m}"), "source.watermark.column is missing"},
        {SOURCE("table: s, watermark: {column: w, overlap: soon}"), "overlap must be a duration"},
        {SOURCE("table: s, deleted_when: {column: op, in: []}"), "in cannot be an empty list"},
        {SOURCE("table: s, deleted_when: {column: op, in: null}"), "in cannot be null"},
        {SOURCE("table: s, deleted_when: {column: op, in: [null]}"), "in must be a text"},
        {TARGET("valid_to: {open: 31/12/2050}"), "target.valid_to.open must be a date or a time"},
        {TARGET("valid_to: {open: '9999-12-31 23:00-05:00'}"), "in the years 1 to 9999"},
        {TARGET("valid_to: {inclusive: maybe}"), "inclusive must be true or false"},
        {TARGET("current_flag: false"), "this key is no switch"},
        {TARGET("current_flag: {expired: null}"), "expired cannot be null"},
        {TARGET("deleted_flag: {deleted: Y}"), "target.deleted_flag.column is missing"},
        {"jobs: {}\nservice: {workers: 0}", "service.workers must be a whole number from 1"},
        {"jobs: {}\nservice: {socket: '${SCDD_TEST_UNSET}'}",
         "the variable SCDD_TEST_UNSET, which is not set"},
    };
    assert_all_refused(cases);
}

#define TWO_CONNECTIONS "connections: {a: {odbc: DSN=a}, b: {odbc: DSN=b}}\n"

static void keys_that_do_not_go_together_are_refused(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {JOB("target: t, key: id"), "source or sources is missing"},
        {WITH("sources: [a]"), "source and sources cannot both be set"},
        {SOURCE("table: s, query: q"), "table and query cannot both be set"},
        {JOB("target: t, key: id, sources: [a, {where: b}]"), "table or query is missing"},
        {SOURCE("table: t"), "\"t\" is both source and target"},
        {SOURCE("table: s, on_missing: close"), "source.on_missing fits only `mode: snapshot`"},
        {SOURCE("table: s, snapshot_at: a"), "source.snapshot_at fits only"},
        {SOURCE("table: s, scope: a"), "source.scope fits only"},
        {SOURCE("table: s, max_deletes: 1"), "source.max_deletes fits only"},
        {SOURCE("table: s, mode: snapshot, watermark: w"), "source.watermark fits only `mode: changes`"},
        {SOURCE("query: q, after_load: delete"), "needs a table on the job's connection"},
        {TWO_CONNECTIONS "jobs: {j: {connection: a, target: t, key: id, source: {table: t, connection: b, "
                         "after_load: delete}}}",
         "needs a table on the job's connection"},
        {TWO_CONNECTIONS "jobs: {j: {" PLAIN "}}", "connection is missing"},
        {"jobs: {j: {" PLAIN "}}", "has no connections"},
        {TARGET("current_flag: {current: Y, expired: Y}"), "values of target.current_flag must differ"},
        {TARGET("valid_from: {first: 2000-01-01}, valid_to: {open: 2000-01-01}"), "first must be before"},
        {WITH("schedule: {}"), "schedule needs one of"},
        {WITH("schedule: {poll: 1s, every: 1s}"), "only one of poll, every and cron"},
        {WITH("schedule: {every: 1h, timezone: UTC}"), "schedule.timezone fits only cron"},
        {WITH("depends_on: k"), "job \"j\": depends_on: there is no job named \"k\""},
        {WITH("depends_on: J"), "cycle: j -> j"},
        {CONNECTION "x-j: &j {" PLAIN "}\njobs: {z: {<<: *j, depends_on: a}, a: {<<: *j, depends_on: b},\n"
                    "b: {<<: *j, depends_on: c}, c: {<<: *j, depends_on: a}}",
         "cycle: a -> b -> c -> a"},
    };
    assert_all_refused(cases);
}

static void a_column_has_one_role(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {WITH("track: [a, Name], overwrite: NAME"), "the column \"NAME\" has two roles: track and overwrite"},
        {WITH("fixed: \u00E4, carry: \u00C4"), "has two roles: fixed and carry"},
        {WITH("ignore: id"), "\"id\" has two roles: key and ignore"},
        {WITH("track: [a, a]"), "\"a\" is twice in track"},
        {WITH("previous: {p: a}, latest: {p: a}"), "two roles: previous and latest"},
        {WITH("previous: {a: a}"), "\"a\" follows itself"},
        {WITH("latest: {now: a}, ignore: a"), "latest follows the column \"a\", which is in ignore"},
        {TARGET("surrogate_key: id"), "two roles: key and surrogate_key"},
        {TARGET("valid_from: d, valid_to: {column: d}"), "two roles: valid_from and valid_to"},
        {SOURCE("table: s, compute: {a: x, A: y}"), "\"A\" is twice in compute"},
    };
    assert_all_refused(cases);
    g_autoptr(Config) config = load(JOB(
        "source: s, key: id, ignore: [since, p], previous: {p: a}, target: {table: t, valid_from: since}"));
    assert_list(job_at(config, 0)->ignore, "since|p");
}

static void no_message_shows_a_password(void **state G_GNUC_UNUSED)
{
    static const char *const files[] = {
        "connections: {dw: 'DSN=a;PWD=hunter2'}",
        "connections: 'DSN=a;PWD=hunter2'",
        "connections: {'PWD=hunter2'}",
        "connections: {dw: {odbc: [DSN=a;PWD=hunter2]}}",
        "connections: {dw: {odbc: DSN=a;PWD=my,hunter2}}",
        "connections: {dw: {odbc: DSN=a;PWD=my,hunter2;X: y}}",
        "connections: {dw: {odbc:PWD=hunter2}}",
        "connections: {dw: {odbc: DRIVER={x};PWD=hunter2}}",
        "connections: {dw: {odbc: 'PWD=hunter2${ hunter2'}}",
        "connections: {dw: {odbc: 'PWD=hunter2;A=${SCDD_TEST_UNSET}'}}",
        "connections: {dw: {odbc: \"PWD=hunter2\\q\"}}",
        "connections: {dw: {odbc: \u201CPWD=hunter2\u201D}}",
        "connections: {dw: {odbc: 'PWD=hunter2', pasword: hunter2}}",
        "connections: {dw: {odbc: 'PWD=hunter2\xE9'}}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *text = g_strconcat("jobs: {}\n", files[i], NULL);
        write_file("scdd.yaml", text);
        g_autofree char *message = refusal_of_path("scdd.yaml");
        assert_contains(message, "scdd.yaml:2:");
        if (strstr(message, "hunter2"))
            fail_msg("%s", message);
    }
    assert_refused(WITH("connection: 'DSN=a;PWD=hunter2'"), "no connection named \"DSN=...\"");
}

static void damaged_text_is_named_for_what_it_is(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"", "the job file is empty"},
        {"# nothing\n---\n", "the job file is empty"},
        {CONNECTION, "has no jobs"},
        {"just words", "must be a mapping"},
        {"jobs:\n\tj: {}\n", "line 2 is indented with a tab"},
        {"jobs:\n  j:\n    key: a\n\tsource: b\n", "line 4 is indented with a tab"},
        {"jobs:\n\u00A0\u00A0j: {}\n", ":2:1: the text here has a non-breaking space"},
        {"jobs:\n  j:\n    key:\u00A0a\n", "non-breaking space"},
        {"jobs:\n  j:\n    source: s\n    key:\u00A0a\n    target: t\n", "non-breaking space"},
        {SOURCE("query: SELECT\u00A01"), "source.query has a non-breaking space"},
        {"jobs: {}\nconnections: {dw: {odbc: 'DRIVER={MariaDB\u00A0Unicode}'}}",
         "odbc has a non-breaking space"},
        {WITH("track: \u201Ca\u201D"), "curly quote"},
        {"jobs: {}\n# \u00E9 caf\xE9 au lait\n",
         "scdd.yaml:2:9: the file is not valid UTF-8; it may be in Latin-1"},
        {"jobs: {}\n\x1A", ":2:1: the file has the control character U+001A"},
        {"jobs: {}\n---\nversion: 1\n", ":2:1: a second YAML document"},
        {"```yaml\njobs: {}\n```\n", "Markdown code fence"},
        {"connections: {dw: {odbc: DRIVER={x}}}", "put that value in quotes"},
        {"include: \"c:\\jobs\"", "a backslash is special"},
    };
    assert_all_refused(cases);
    write_bytes("scdd.yaml", "j\0o\0b\0s\0", 8);
    assert_path_refused("scdd.yaml", "UTF-16 without a byte-order mark");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_keys_are_placed_and_corrected),
        cmocka_unit_test(wrong_values_say_what_is_wanted),
        cmocka_unit_test(keys_that_do_not_go_together_are_refused),
        cmocka_unit_test(a_column_has_one_role),
        cmocka_unit_test(no_message_shows_a_password),
        cmocka_unit_test(damaged_text_is_named_for_what_it_is),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
