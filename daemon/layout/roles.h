/* Gives each column of the source its role, and its place in the target. */
#pragma once

#include "layout/layout.h"

gboolean bind_fields(Layout *layout, GError **error);
