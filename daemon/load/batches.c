#include "load/batches.h"

gboolean in_batches(const Dimension *dim, const char *stage, RowSet rows, gint64 size, Batch batch,
                    gconstpointer data, gint64 *written, GError **error)
{
    gint64 some = 0, span = rows.range.last - rows.range.first + 1;
    *written = 0;
    /* The numbers may have gaps, and a few rows need no batches however far apart they lie. */
    size = rows.count <= size ? span : size;
    for (gint64 first = rows.range.first; rows.count && first <= rows.range.last;
         first += size, *written += some) {
        session_stage(dim->session, stage, (first - rows.range.first) / size, (span + size - 1) / size);
        if (!session_write(dim->session, batch(dim->layout, data, (Range){first, first + size - 1}), &some,
                           error))
            return FALSE;
    }
    return TRUE;
}
