/* target.renamed_columns: gives the columns of scdd's tables the target's new names. */
#pragma once

#include "store/store.h"

/* Refuses a target whose columns the user has still to rename. */
gboolean check_renamed_columns(const Store *store, const Table *target, GError **error);
/* An engine that commits on DDL takes several steps. Each can be repeated, so the next command finishes what
 * one that was killed began. */
gboolean follow_renamed_columns(const Store *store, const Table *target, GError **error);
