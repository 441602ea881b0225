#include "base/error.h"
#include "model/result.h"
#include "unit.h"

static void fail_with(RunResult *result, ErrorCode code)
{
    GError *error = NULL;
    error_set(&error, code, "too many");
    error_hint(&error, "use %s", "--force");
    run_result_fail(result, error);
}

static void a_failure_sets_the_status(void **state G_GNUC_UNUSED)
{
    static const char *const statuses[] = {[ERROR_FAILED] = "failed",
                                           [ERROR_WRONG] = "failed",
                                           [ERROR_REFUSED] = "refused",
                                           [ERROR_WAITING] = "waiting"};
    g_auto(RunResult) result = {.written = 5};
    for (ErrorCode code = ERROR_FAILED; code <= ERROR_WAITING; code++) {
        fail_with(&result, code);
        assert_string_equal(run_status_name(result.status), statuses[code]);
        assert_int_equal(run_status_from_name(statuses[code]), result.status);
    }
    assert_int_equal(result.written, 0);
    assert_int_equal(run_status_from_name("unheard of"), RUN_FAILED);
}

static void the_lowest_failure_counts(void **state G_GNUC_UNUSED)
{
    assert_int_equal(exit_status_combine(0, 0), 0);
    assert_int_equal(exit_status_combine(0, 4), 4);
    assert_int_equal(exit_status_combine(3, 1), 1);
}

static void a_result_passes_through_json(void **state G_GNUC_UNUSED)
{
    g_auto(RunResult) sent = {.job = g_strdup("a \"job\""),
                              .number = 12,
                              .notice = g_strdup("no index"),
                              .started = 1700000000123456,
                              .seconds = 1.25,
                              .rows = {1, 2, 3, 4, 5, 6, 7},
                              .read = 5000000000,
                              .rejected = 8};
    fail_with(&sent, ERROR_REFUSED);
    json_auto_t *object = run_result_to_json(&sent);
    static const char *const counts[] = {"unchanged",   "new",       "changed", "deleted",
                                         "overwritten", "corrected", "late",    "rejected"};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        assert_int_equal(json_integer_value(json_object_get(object, counts[i])), i + 1);
    g_auto(RunResult) got = {0};
    assert_true(run_result_from_json(object, &got));
    assert_string_equal(got.job, sent.job);
    assert_string_equal(got.notice, "no index");
    assert_string_equal(got.error->message, "too many\nhint: use --force");
    assert_int_equal(error_exit_status(got.error), ERROR_REFUSED);
    assert_true(got.number == 12 && got.status == RUN_REFUSED && got.seconds == 1.25);
    assert_true(got.started == sent.started && got.read == sent.read && got.rejected == 8);
    assert_memory_equal(got.rows, sent.rows, sizeof got.rows);
}

static void bytes_that_are_not_utf8_do_not_lose_the_result(void **state G_GNUC_UNUSED)
{
    g_auto(RunResult) result = {.job = g_strdup("j"), .notice = g_strdup("caf\xE9")};
    GError *error = NULL;
    error_set(&error, ERROR_FAILED, "caf\xE9");
    error_hint(&error, "see caf\xE9");
    run_result_fail(&result, error);
    json_auto_t *object = run_result_to_json(&result);
    assert_contains(json_string_value(json_object_get(object, "error")), "caf\uFFFD\nhint: see caf\uFFFD");
    assert_contains(json_string_value(json_object_get(object, "notice")), "caf\uFFFD");
}

static void other_json_is_no_result(void **state G_GNUC_UNUSED)
{
    json_auto_t *object = json_pack("{s:i, s:s}", "job", 1, "status", "ok");
    g_auto(RunResult) result = {0};
    assert_false(run_result_from_json(object, &result));
    assert_false(run_result_from_json(NULL, &result));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_sets_the_status),
        cmocka_unit_test(the_lowest_failure_counts),
        cmocka_unit_test(a_result_passes_through_json),
        cmocka_unit_test(bytes_that_are_not_utf8_do_not_lose_the_result),
        cmocka_unit_test(other_json_is_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
