/* What the names of columns say. */
#pragma once

#include "survey/surveyor.h"

/* How strongly the column's name and type suggest the use: 0 not at all, 1 perhaps, 2 as a rule. */
int suggests(const Surveyor *surveyor, const Column *column, Use use);
gboolean holds_times(const Surveyor *surveyor, const Column *column);

/* The source's column whose previous or latest value a column of that name would hold, or NULL. */
const Column *followed_by_name(const Surveyor *surveyor, const Column *column, gboolean *previous);

gboolean is_own_column(const Surveyor *surveyor, const Column *column);
gboolean is_key_column(const Surveyor *surveyor, const Column *column);
void recognise_own_columns(Surveyor *surveyor);
void recognise_changed_at(Surveyor *surveyor);
