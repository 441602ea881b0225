/* Words for the timeline's refusal of a key. */
#pragma once

#include "store/dimension.h"
#include "timeline/timeline.h"

/* Sets the error, and returns FALSE. */
gboolean refuse_key(const Dimension *dim, gint64 key, const Outcome *outcome, GError **error);
