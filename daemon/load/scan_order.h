/* On some engines a join is faster if the query names each table's columns in the table's order. */
#pragma once

#include "layout/layout.h"

/* What the query of the source `s` and the target `d` selects first, for that; or an empty text. */
const char *columns_in_scan_order(const Layout *layout);
