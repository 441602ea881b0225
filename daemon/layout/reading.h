/* The time that a column of a source or a fact table holds, however it is written. */
#pragma once

#include "layout/layout.h"

/* The number of a column with a unit, or NULL where it holds something else. */
const char *count_in(Writer *writer, const Column *column, const char *value);
/* In the run's type, whichever pass of a repeated hour it is in. */
const char *plain_time_in(const Layout *layout, const Column *column, const char *value);
/* As it orders rows and starts versions: a second pass is the last moment of its hour. */
const char *time_in(const Layout *layout, const Column *column, const char *value);
/* The plain time of a value in a repeated hour's second pass; else SQL's NULL. */
const char *time_in_second_pass(const Layout *layout, const Column *column, const char *value);
/* Cuts what time_in gave to the tick, unless the column is no finer. */
const char *tick_in(const Layout *layout, const Column *column, const char *time);
/* What was computed from the time, or NULL if that has a zero month or day. */
const char *unless_zero_date(Writer *writer, const char *time, const char *computed);
