/* A time or a duration that is read can be written and read again. */
#include "base/duration.h"
#include "base/moment.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = input_text(data, size);
    Moment moment, moment_again;
    /* An offset may carry a time out of the years that can be read. */
    if (moment_parse(text, &moment)) {
        gboolean read_again = moment_parse(micros_show(moment.micros).text, &moment_again);
        g_assert_true(read_again ? moment_again.micros == moment.micros : moment.zoned);
    }
    GTimeSpan span, span_again;
    if (duration_parse(text, &span)) {
        g_autofree char *written = duration_format(span);
        g_assert_true(span >= 0 && duration_parse(written, &span_again) && span_again == span);
    }
    return 0;
}
