/* The rules that hold between a job's keys. */
#pragma once

#include "config/config.h"
#include "config/field.h"

/* Settles the connections of a job that was read from `node`, and refuses keys that do not go together. */
gboolean job_rules_apply(const Reader *reader, const Config *config, const Node *node, Job *job,
                         GError **error);
