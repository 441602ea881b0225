#include "config/order.h"

#include "base/error.h"
#include "model/job.h"

typedef struct Vertex {
    Job *job;
    const Node *depends_on;
    enum { UNSEEN, ON_PATH, PLACED } state;
    guint followed;            /* how many of its dependencies the walk has been to */
    struct Vertex *dependent;  /* where the walk came from */
    const struct Vertex *last; /* the last job that was found to name this one */
} Vertex;

static gboolean resolve_names(Reader *reader, const NameIndex *index, Vertex *vertex, GError **error)
{
    if (!vertex->depends_on)
        return TRUE;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < node_item_count(vertex->depends_on); i++) {
        const Node *name = node_item(vertex->depends_on, i);
        Vertex *other = name_index_find(index, name->text, error);
        if (!other) {
            g_prefix_error(error, "depends_on: ");
            reader_set_subject(reader, "job", vertex->job->name);
            return reader_locate(reader, name, error);
        }
        if (other->last != vertex)
            g_strv_builder_add(names, other->job->name);
        other->last = vertex;
    }
    g_strfreev(vertex->job->depends_on);
    vertex->job->depends_on = g_strv_builder_end(names);
    return TRUE;
}

static gboolean cycle_error(const Vertex *first, const Vertex *last, GError **error)
{
    enum { MOST_LISTED = 10 };
    g_autoptr(GString) cycle = g_string_new(first->job->name);
    const Vertex *at = last;
    for (int listed = 0; at && at != first && listed < MOST_LISTED; at = at->dependent, listed++) {
        g_string_prepend(cycle, " -> ");
        g_string_prepend(cycle, at->job->name);
    }
    place_error(last->depends_on->place, error, "depends_on has a cycle: %s -> %s%s", first->job->name,
                at == first ? "" : "... -> ", cycle->str);
    return error_hint(error, "remove one of these dependencies");
}

/* Depth first, without recursion, since a chain may be as long as the file. */
static gboolean place_after_dependencies(const NameIndex *index, Vertex *start, GPtrArray *order,
                                         GError **error)
{
    for (Vertex *at = start; at && at->state != PLACED;) {
        at->state = ON_PATH;
        const char *name = at->job->depends_on ? at->job->depends_on[at->followed++] : NULL;
        Vertex *next = name ? name_index_find(index, name, NULL) : NULL;
        if (!next) {
            at->state = PLACED;
            g_ptr_array_add(order, at->job);
            at = at->dependent;
        } else if (next->state == ON_PATH) {
            return cycle_error(next, at, error);
        } else if (next->state == UNSEEN) {
            next->dependent = at;
            at = next;
        }
    }
    return TRUE;
}

gboolean order_jobs(Reader *reader, GPtrArray *jobs, const GPtrArray *nodes, GError **error)
{
    guint count = jobs->len;
    g_autofree Vertex *vertices = g_new0(Vertex, count);
    g_autoptr(NameIndex) index = name_index_new("job");
    for (guint i = 0; i < count; i++) {
        vertices[i] = (Vertex){.job = jobs->pdata[i], .depends_on = node_get(nodes->pdata[i], "depends_on")};
        name_index_add(index, vertices[i].job->name, &vertices[i]);
    }
    for (guint i = 0; i < count; i++)
        if (!resolve_names(reader, index, &vertices[i], error))
            return FALSE;
    g_autoptr(GPtrArray) order = g_ptr_array_sized_new(count);
    for (guint i = 0; i < count; i++)
        if (!place_after_dependencies(index, &vertices[i], order, error))
            return FALSE;
    for (guint i = 0; i < count; i++)
        jobs->pdata[i] = order->pdata[i];
    return TRUE;
}
