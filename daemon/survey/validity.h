/* How an existing dimension writes the starts and ends of its versions. */
#pragma once

#include "survey/surveyor.h"

gboolean read_validity(Surveyor *surveyor, GError **error);
