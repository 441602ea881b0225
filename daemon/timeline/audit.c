#include "timeline/audit.h"

static int by_start(gconstpointer a, gconstpointer b)
{
    const Item *one = *(Item *const *)a, *other = *(Item *const *)b;
    if (one->at != other->at)
        return one->at < other->at ? -1 : 1;
    return (one->ends > other->ends) - (one->ends < other->ends);
}

static gboolean flag_is_wrong(const Item *version, Micros end)
{
    return version->flagged != FLAGGED_UNKNOWN
        && version->flagged != (end == MICROS_MAX ? FLAGGED_CURRENT : FLAGGED_EXPIRED);
}

guint timeline_audit(const Item *versions, guint count, const Sink *sink)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_sized_new(count);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(sorted, (gpointer)&versions[i]);
    g_ptr_array_sort(sorted, by_start);

    guint flaws = 0, open = 0;
    Micros next_start = MICROS_MAX;
    for (guint i = count; i-- > 0;) {
        const Item *version = sorted->pdata[i];
        gboolean lasts = version->ends > version->at;
        Micros end = lasts ? MIN(version->ends, next_start) : version->ends;
        next_start = lasts ? version->at : next_start;
        open += version->ends == MICROS_MAX;
        flaws |= (guint)(end != version->ends) << FLAW_OVERLAP
            | (guint)(version->ends < version->at) << FLAW_BACKWARDS
            | (guint)flag_is_wrong(version, version->ends) << FLAW_FLAG;
        if (sink && (end != version->ends || flag_is_wrong(version, end)))
            sink->change(&(Change){.base = version->id,
                                   .type = ROW_CORRECTED,
                                   .touch = TOUCH_REWRITE,
                                   .ending = end != version->ends ? END_AT : END_KEPT,
                                   .end = end,
                                   .grows = end == MICROS_MAX,
                                   .is_delete = version->is_delete,
                                   .number = version->number},
                         sink->data);
    }
    return flaws | (guint)(open > 1) << FLAW_TWO_CURRENT;
}
