/* `scdd show`: the versions of a key, or the dimension at a time. */
#pragma once

#include "layout/layout.h"
#include "session/session.h"

/* A row of the target, with what it means whatever the table's conventions. */
typedef struct {
    json_t *row;
    json_t *key;
    GStrv own_columns; /* those that are not the users' data */
    Micros start, end; /* MICROS_MIN and MICROS_MAX where there is none */
    gboolean tombstone;
} ShownVersion;

typedef void (*VersionListener)(const ShownVersion *version, gpointer data);

/* Fills WORK_COPY with the versions to show. NULL if a value cannot be the key's. */
Statement *copy_versions(const Layout *layout, GStrv key, Moment as_of, GError **error);
Statement *list_versions(const Layout *layout, Range range);
/* The versions of one key, or of all if `key` is empty; only those that hold at `as_of` if that is set. */
gboolean show_job(const Job *job, GStrv key, Moment as_of, VersionListener listener, gpointer data,
                  GError **error);
gboolean check_key_parts(const Job *job, GStrv key, GError **error);
