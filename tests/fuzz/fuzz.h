/* What every fuzz target needs. A target aborts when a property does not hold. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input as a C string, which ends at its first NUL. */
static inline char *input_text(const uint8_t *data, size_t size)
{
    return g_strndup(size ? (const char *)data : "", size);
}

static inline void assert_outcome(gboolean succeeded, const GError *error)
{
    g_assert_true(succeeded == !error);
    g_assert_true(!error || g_utf8_validate(error->message, -1, NULL));
}
