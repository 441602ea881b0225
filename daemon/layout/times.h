/* Times, between the columns that hold them and the one type that a run works in. */
#pragma once

#include "layout/layout.h"

/* From a column to the run's type; store_time leads back. */
const char *read_time(const Layout *layout, const Column *column, const char *value);
const char *cut_time(Writer *writer, const char *time, GTimeSpan tick);
/* A column's time, cut to the tick only if the column is finer. */
const char *tick_of(const Layout *layout, const Column *column, const char *time);
/* A day is added as a day, since in a zone with daylight saving it is not always 24 hours. */
const char *shift_time(Writer *writer, const char *time, GTimeSpan span);
const char *store_time(const Layout *layout, const Column *column, const char *time, GTimeSpan tick);
void append_listed_time(const Layout *layout, GString *out, Micros time);
const char *time_literal(const Layout *layout, Micros time);
/* A copy for a run at that time, whose statements know {run_at} and {run_tick}. */
const Layout *layout_at(const Layout *layout, Moment time);
/* Where a key's first version starts, by valid_from.first; MICROS_MAX if at its own time. */
Micros first_start(const Layout *layout);
/* A copy for a snapshot that holds only until that later one. */
const Layout *layout_until(const Layout *layout, Moment next);
