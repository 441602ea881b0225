/* The order that `depends_on` gives the jobs. */
#pragma once

#include "config/field.h"

/* Makes the names in each job's `depends_on` exact and distinct, and moves each job behind those that it
   depends on. `nodes` has the mapping that each job was read from. */
gboolean order_jobs(Reader *reader, GPtrArray *jobs, const GPtrArray *nodes, GError **error);
