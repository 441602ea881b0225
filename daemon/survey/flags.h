/* The values of an existing dimension's flags, and its version numbers. */
#pragma once

#include "survey/surveyor.h"

void read_flags(Surveyor *surveyor);
void read_version_number(Surveyor *surveyor);
