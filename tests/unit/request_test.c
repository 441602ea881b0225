#include "base/error.h"
#include "service/request.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static void expect_refused(const char *line, const char *reason)
{
    g_auto(Request) request = {0};
    g_autoptr(GError) error = NULL;
    assert_false(request_parse(line, strlen(line), &request, &error));
    assert_int_equal(error->code, ERROR_WRONG);
    if (!strstr(error->message, reason))
        fail_msg("\"%s\" lacks \"%s\"", error->message, reason);
}

static void a_request_arrives_as_it_was_sent(G_GNUC_UNUSED void **state)
{
    Request sent = {REQUEST_TRIGGER, (char *[]){"caf\xc3\xa9 \"1\"\n", "caf\xe9", NULL}, TRUE, TRUE};
    json_auto_t *object = request_to_json(&sent);
    g_autofree char *line = json_dumps(object, JSON_COMPACT);
    assert_null(strchr(line, '\n'));
    g_auto(Request) got = {0};
    assert_true(request_parse(line, strlen(line), &got, NULL));
    assert_true(got.kind == REQUEST_TRIGGER && got.wait && got.force);
    assert_int_equal(g_strv_length(got.jobs), 2);
    assert_string_equal(got.jobs[0], sent.jobs[0]);
}

static void only_the_command_is_needed(G_GNUC_UNUSED void **state)
{
    const char *line = "{\"command\": \"status\"}\r";
    g_auto(Request) request = {0};
    assert_true(request_parse(line, strlen(line), &request, NULL));
    assert_true(request.kind == REQUEST_STATUS && !request.jobs[0] && !request.wait && !request.force);
}

static void wrong_requests_are_refused_with_the_reason(G_GNUC_UNUSED void **state)
{
    expect_refused("", "cannot be read");
    expect_refused("\xff\xfe", "cannot be read");
    expect_refused("[1]", "cannot be read");
    expect_refused("{\"command\":\"dance\"}", "no command \"dance\"");
    expect_refused("{\"command\":\"trigger\",\"job\":[\"a\"]}", "job");
    expect_refused("{\"command\":\"trigger\",\"command\":\"status\"}", "duplicate");
    expect_refused("{\"command\":\"trigger\",\"jobs\":\"a\"}", "list of names");
    expect_refused("{\"command\":\"trigger\",\"jobs\":[\"a\",1,\"b\"]}", "list of names");
    expect_refused("{\"command\":\"trigger\",\"jobs\":[\"a\\u0000b\"]}", "cannot be read");
    expect_refused("{\"command\":\"trigger\",\"force\":true}", "named jobs");
    g_autofree char *deep = g_strnfill(LONGEST_REQUEST, '[');
    expect_refused(deep, "depth");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_arrives_as_it_was_sent),
        cmocka_unit_test(only_the_command_is_needed),
        cmocka_unit_test(wrong_requests_are_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
