/* What a step can expect of scdd's output and of the database. */
#pragma once

#include "scenarios/scenario.h"
#include "support/link.h"
#include "support/process.h"

/* The step's `exit`, `says`, `never_says`, `counts` and `lines`. */
void expect_output(const json_t *step, const Outcome *outcome);

/* That the query gives these rows, in any order. */
void expect_rows(Link *link, const char *query, json_t *rows);

/* That no table holds the text, unless its name starts with stg. */
void expect_only_in_staging(Link *link, const char *text);

/* That each line of a run's output tells of no change. */
void expect_nothing_done(const Outcome *outcome);
