/* A join by key tries each fact against every span of its key. Where keys have long histories, the facts'
 * times are first sorted among the spans, and each fact then finds its own by equality. */
#pragma once

#include "store/dimension.h"

/* The facts `d` that a move looks at, each beside a row `k` that has its key. */
typedef struct {
    const char *joined;  /* from FROM to the end of WHERE */
    const char *old_key; /* the version that they point at, if they are known by that */
} Candidates;

/* Whether any key has so many rows in WORK_SPANS that sorting may pay. */
gboolean find_long_histories(const Dimension *dim, gint64 spans, gboolean *any, GError **error);
/* Fills WORK_MOMENTS if that is the quicker way, and then says so in `placed`. */
gboolean place_facts(const Dimension *dim, const FactTable *fact, Candidates candidates, gboolean *placed,
                     GError **error);
/* A query of those moments that a span takes, with its `changed` and `surrogate`. */
const char *spans_by_moment(const Layout *layout, gboolean strict);
/* The fact has the time and key of the row `owner` of that query, or with `by_pointer` its old version. */
const char *is_at_moment(const Layout *layout, const FactTable *fact, const char *owner, gboolean by_pointer);
