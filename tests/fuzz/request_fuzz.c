/* A line from the control socket is refused, or means the same when it is sent again. */
#include "fuzz.h"
#include "service/request.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(Request) request = {0};
    g_autoptr(GError) error = NULL;
    gboolean parsed = request_parse((const char *)data, size, &request, &error);
    assert_outcome(parsed, error);
    if (!parsed)
        return 0;
    json_auto_t *sent = request_to_json(&request);
    g_autofree char *line = json_dumps(sent, JSON_COMPACT);
    g_auto(Request) again = {0};
    g_assert_true(request_parse(line, strlen(line), &again, NULL));
    g_assert_true(again.kind == request.kind && again.wait == request.wait && again.force == request.force);
    g_assert_true(g_strv_equal((const char *const *)again.jobs, (const char *const *)request.jobs));
    return 0;
}
