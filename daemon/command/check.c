#include "command/check.h"

#include "base/error.h"
#include "command/course.h"
#include "command/open.h"
#include "layout/fit.h"
#include "session/catalog.h"
#include "source/convert.h"
#include "store/setup.h"
#include "store/work.h"

static gboolean check_ready_when(const Dimension *dim, GError **error)
{
    g_autoptr(GError) answer = NULL;
    if (check_ready(dim, &answer) || answer->code == ERROR_WAITING)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&answer));
    return FALSE;
}

static void warn_if_untested(const Dialect *dialect, GPtrArray *warnings)
{
    if (warnings && !dialect_can(dialect, "tested"))
        g_ptr_array_add(
            warnings,
            g_strdup_printf(
                "the %s dialect was written from its documentation, and has not been run against a server\n"
                "hint: `./run scenarios --odbc STRING` in scdd's sources tries it on an empty database of "
                "yours",
                dialect_name(dialect)));
}

gboolean check_dialects(const Job *job, GPtrArray *warnings, GError **error)
{
    for (guint i = 0; !i || job_source_at(job, i - 1); i++) {
        const Connection *connection = i ? job_source_at(job, i - 1)->connection : job->connection;
        if (!connection)
            continue;
        g_autoptr(Dialect) dialect =
            dialect_load(connection->dialect ? connection->dialect : "ansi", connection->dialect_dir, error);
        if (!dialect) {
            g_prefix_error(error, "connection %s: ", connection->name);
            return FALSE;
        }
        warn_if_untested(dialect, warnings);
    }
    return TRUE;
}

gboolean check_job(const Job *job, GPtrArray *warnings, GError **error)
{
    g_autoptr(Store) store = store_open(job, TO_READ, NULL, error);
    const Dimension *opened = store ? open_for_load(store, error) : NULL;
    Past past;
    const Dimension *dim = opened && work_prepare(opened, error)
        ? begin_run(opened, !store->target->exists, (Moment){0}, &past, error)
        : NULL;
    g_autofree char *caveat = NULL;
    if (!dim || !check_conversions(dim, error) || !check_ready_when(dim, error)
        || (store->target->exists && !catalog_check_storage(dim->session, store->target, &caveat, error)))
        return FALSE;
    warn_if_untested(dim->session->dialect, warnings);
    if (caveat)
        g_ptr_array_add(
            warnings,
            g_strdup_printf(
                "%s is stored in %s, so a server that fails during the commit can leave a run partly written",
                store->target->name, caveat));
    g_ptr_array_extend_and_steal(warnings, layout_warnings(dim->layout));
    char *advice = missing_index_advice(dim);
    if (advice)
        g_ptr_array_add(warnings, advice);
    return TRUE;
}
