/* What dates a change, and what becomes of each column. */
#pragma once

#include "survey/surveyor.h"

gboolean choose_changed_at(Surveyor *surveyor, GError **error);
void give_roles(Surveyor *surveyor);
