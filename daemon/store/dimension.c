#include "store/dimension.h"

#include "layout/tables.h"

const Dimension *dimension_as(const Dimension *dim, const Layout *layout)
{
    return writer_copy(layout->writer,
                       (&(Dimension){dim->job, dim->store, dim->session, layout, layout->writer, dim->made}));
}

const Dimension *dimension_new(const Store *store, const Layout *layout)
{
    gboolean *made = writer_own(layout->writer, g_new0(gboolean, WORK_TABLES), g_free);
    return dimension_as(&(Dimension){store->job, store, store->session, .made = made}, layout);
}

const Dimension *dimension_with(const Dimension *dim, const char *name, const char *value)
{
    return dimension_as(dim, layout_with(dim->layout, name, value));
}

gboolean target_is_empty(const Dimension *dim, gboolean *empty, GError **error)
{
    gboolean found = FALSE;
    gboolean read = !dim->layout->target->exists
        || session_has_row(dim->session, writer_value(dim->writer, "target"),
                           writer_value(dim->writer, "d_has_key"), &found, error);
    *empty = !session_needs(dim->session, found);
    return read;
}
