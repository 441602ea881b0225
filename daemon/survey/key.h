/* The business key and the surrogate key. */
#pragma once

#include "survey/surveyor.h"

gboolean find_key(Surveyor *surveyor, GStrv given, GError **error);
gboolean find_surrogate_key(Surveyor *surveyor, GError **error);
