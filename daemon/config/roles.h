/* No column may have two roles. */
#pragma once

#include "config/field.h"

/* Checks the columns that a job names. Those that it leaves to a default are the plan's to check. */
gboolean roles_check(const Reader *reader, const Node *job, GError **error);

/* Refuses a `compute` that has one column twice, in different letter case. */
gboolean roles_check_computed(const Reader *reader, const Node *compute, GError **error);
