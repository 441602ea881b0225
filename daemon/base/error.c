#include "base/error.h"

GQuark scdd_error_quark(void)
{
    return g_quark_from_static_string("scdd-error");
}

gboolean error_set(GError **error, ErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* Drivers and tables hand us any bytes, and JSON takes only UTF-8. */
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_set_error_literal(error, SCDD_ERROR, (int)code, valid);
    return FALSE;
}

gboolean error_hint(GError **error, const char *format, ...)
{
    if (!error || !*error)
        return FALSE;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *hint = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *before = (*error)->message;
    (*error)->message = g_strconcat(before, "\nhint: ", hint, NULL);
    return FALSE;
}

int error_exit_status(const GError *error)
{
    if (!error)
        return 0;
    return error->domain == SCDD_ERROR ? error->code : ERROR_FAILED;
}

int exit_status_combine(int one, int other)
{
    return one && other ? MIN(one, other) : MAX(one, other);
}
