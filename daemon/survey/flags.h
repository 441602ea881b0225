/* The values of an existing dimension's flags, and its version numbers. */
#pragma once

#include "survey/surveyor.h"

void read_flags(Surveyor *surveyor);
void read_version_number(Surveyor *surveyor);
/* A flag of any name is known by its agreeing with the open end. The source's columns are the users' data. */
gboolean find_current_flag(Surveyor *surveyor, GError **error);
