/* Fills WORK_EVENTS: for each key of WORK_KEYS its rows, remembered rows and versions, in order. */
#pragma once

#include "load/past.h"

gboolean gather_events(const Dimension *dim, const Past *past, GError **error);
