#include "command/check.h"

#include "base/error.h"
#include "base/names.h"
#include "command/course.h"
#include "command/grants.h"
#include "command/open.h"
#include "command/poll_cost.h"
#include "command/settle.h"
#include "facts/advice.h"
#include "facts/members.h"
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
    g_autoptr(Store) store = check_privileges(job, warnings, error) ? open_to_read(job, NULL, error) : NULL;
    const Dimension *opened = store ? open_for_load(store, error) : NULL;
    Past past;
    const Dimension *dim = opened && work_prepare(opened, error)
        ? begin_run(opened, !store->target->exists, (Moment){0}, &past, error)
        : NULL;
    g_autofree char *caveat = NULL;
    if (!dim || !add_unknown_members(dim, error) || !check_conversions(dim, error)
        || !check_ready_when(dim, error)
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
    warn_of_fact_indexes(dim->layout, warnings);
    char *advice = missing_index_advice(dim);
    if (advice)
        g_ptr_array_add(warnings, advice);
    return warn_of_poll_cost(dim, warnings, error);
}

const char *awaited_source(const Job *job, const GPtrArray *earlier_jobs)
{
    for (guint i = 0; job_source_at(job, i); i++) {
        const Source *source = job_source_at(job, i);
        for (guint j = 0; source->table && j < earlier_jobs->len && earlier_jobs->pdata[j] != job; j++) {
            const Job *earlier = earlier_jobs->pdata[j];
            if (earlier->connection != (source->connection ? source->connection : job->connection)
                || !names_alike(earlier->target.table, source->table))
                continue;
            g_autoptr(Store) store = store_open(earlier, TO_INSPECT, NULL, NULL);
            if (store && !store->target->exists)
                return source->table;
        }
    }
    return NULL;
}
