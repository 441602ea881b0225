/* An open dimension: what every step of a command works on. It lives as long as its store. */
#pragma once

#include "layout/layout.h"
#include "store/store.h"

typedef struct {
    const Job *job;
    const Store *store;
    Session *session;
    const Layout *layout;
    Writer *writer; /* the layout's */
    gboolean *made; /* for each Work, whether the session has created the table */
} Dimension;

/* The same dimension with another layout. */
const Dimension *dimension_as(const Dimension *dim, const Layout *layout);
const Dimension *dimension_new(const Store *store, const Layout *layout);
/* The same dimension, whose statements also know this placeholder. */
const Dimension *dimension_with(const Dimension *dim, const char *name, const char *value);
/* Rows without a key do not count. */
gboolean target_is_empty(const Dimension *dim, gboolean *empty, GError **error);
