/* An expression that is accepted fires, and no time comes between the start and the next one. */
#include "base/cron.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"UTC", "Europe/Dublin", "Australia/Lord_Howe", "America/Sao_Paulo"};
    static GTimeZone *zones[G_N_ELEMENTS(names)];
    g_autofree char *text = input_text(data, size);
    Cron cron;
    g_autoptr(GError) error = NULL;
    gboolean parsed = cron_parse(text, &cron, &error);
    assert_outcome(parsed, error);
    for (size_t i = 0; parsed && i < G_N_ELEMENTS(names); i++) {
        zones[i] = zones[i] ? zones[i] : g_time_zone_new_identifier(names[i]);
        Micros start = g_str_hash(text) * G_TIME_SPAN_SECOND / 2;
        Micros next = cron_next(&cron, zones[i], start);
        g_assert_true(start < next && next < MICROS_MAX);
        g_assert_true(cron_next(&cron, zones[i], next - 1) == next);
        g_assert_true(cron_next(&cron, zones[i], start + (next - start) / 2) == next);
    }
    return 0;
}
