#include "command/settle.h"

#include "command/open.h"
#include "store/lock.h"
#include "store/move.h"
#include "store/rename.h"
#include "store/setup.h"

static gboolean may_have_moved(const Job *job)
{
    return job->renamed_from || job->target.renamed_from || job->connection->state_schema;
}

Store *open_to_read(const Job *job, const Observer *observer, GError **error)
{
    g_autoptr(Store) store = store_open(job, TO_READ, observer, error);
    g_autoptr(GPtrArray) homes = g_ptr_array_new();
    Store *former;
    gboolean has_former_name;
    if (!store || !may_have_moved(job))
        return g_steal_pointer(&store);
    if (!find_former_home(store, homes, &former, error))
        return NULL;
    if (former) {
        g_ptr_array_unref(store->listing);
        store->listing = g_ptr_array_ref(former->listing);
        store->home = former->home;
        define_shared_tables(store);
    }
    if (!has_former_job(store, &has_former_name, error))
        return NULL;
    store->job_name = has_former_name ? job->renamed_from : job->name;
    define_shared_tables(store);
    return g_steal_pointer(&store);
}

/* The source may be gone, or the target still lack a column. */
static const Layout *any_layout(const Store *store, GError **error)
{
    const Dimension *dim = store->target->exists ? open_target_alone(store, NULL) : NULL;
    dim = dim ? dim : open_for_load(store, error);
    return dim ? dim->layout : NULL;
}

gboolean settle_state(Store *store, GError **error)
{
    const Job *job = store->job;
    g_autoptr(GPtrArray) homes = g_ptr_array_new();
    Store *former;
    gboolean has_former_name;
    if (session_rehearses(store->session) || (!may_have_moved(job) && !job->target.renamed_columns))
        return TRUE;
    if (!find_former_home(store, homes, &former, error))
        return FALSE;
    const Layout *layout = former || job->target.renamed_columns ? any_layout(store, error) : NULL;
    if ((former || job->target.renamed_columns)
        && !(layout && follow_renamed_columns(former ? former : store, layout->target, error)))
        return FALSE;
    if (former)
        return lock_target(store, error) && set_up_shared(store, error)
            && move_target(store, former, layout, error) && settle_state(store, error);
    for (guint i = 0; i < homes->len; i++)
        drop_former_tables(store, homes->pdata[i]);
    return has_former_job(store, &has_former_name, error)
        && (!has_former_name || (lock_target(store, error) && move_job(store, error)));
}
