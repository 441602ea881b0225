/* From a connection to a dimension: describes the tables, and fits the job to them. */
#pragma once

#include "store/dimension.h"

/* With the job's sources. The target need not exist yet. */
const Dimension *open_for_load(const Store *store, GError **error);
/* The target and its facts, without the sources. It must exist. */
const Dimension *open_target(const Store *store, GError **error);
const Dimension *open_target_alone(const Store *store, GError **error);
