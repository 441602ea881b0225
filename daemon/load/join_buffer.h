/* MariaDB's hash joins go by the declared widths of columns. Each key takes its whole width in the join's
 * buffer, and the other table is read once for each full buffer. The hash table has one slot for each row
 * that would fit at its declared width, so rows of mostly empty VARCHARs share few slots. A wider buffer has
 * more slots, and takes memory only as far as it is filled. */
#pragma once

#include "store/dimension.h"

/* In rows of the source. Lookups cost less than hashing past `rows`, or `keys` where only the key is joined.
 */
typedef struct {
    gint64 rows, keys;
    gint64 in_one_buffer; /* up to here, a wider buffer takes no more memory than the usual one may */
} HashLimits;

/* Of a TEXT or BLOB, no byte goes into the hash. */
gboolean key_can_be_hashed(const Layout *layout);
gboolean read_hash_limits(const Dimension *dim, HashLimits *limits, GError **error);
