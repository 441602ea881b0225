/* The dimension's unknown members, and the fact tables that point at it. */
#pragma once

#include "survey/surveyor.h"

gboolean find_unknown_members(Surveyor *surveyor, GError **error);
gboolean find_fact_tables(Surveyor *surveyor, GError **error);
