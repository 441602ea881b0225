/* Where the reading of a job file stands, and errors that say so. */
#pragma once

#include "config/name_index.h"
#include "config/node.h"

typedef struct Section Section;

typedef struct {
    Tree *tree;
    NameIndex *connections;
    GHashTable *zones;       /* those already found, by the name as written */
    gboolean thawing;        /* the values are final already */
    gboolean expanding;      /* ${VAR} has a meaning here */
    gboolean forgives_unset; /* a variable that is not set is left as it is written */
    GHashTable *vars;        /* the job file's own variables */
    char *subject;           /* such as `job product`, or NULL */
    GString *keys;           /* that lead from the subject to the value, such as "source.mode" */
    const Section *outer;    /* the section around the one being read */
} Reader;

Reader *reader_new(Tree *tree);

void reader_free(Reader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

/* Says whose keys are read from now on; NULL for nobody's. */
void reader_set_subject(Reader *reader, const char *noun, const char *name);

/* Sets an error that starts with the node's place and the subject, and returns FALSE. */
gboolean reader_error(const Reader *reader, const Node *node, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Puts the node's place and the subject before an error that is set, and returns FALSE. */
gboolean reader_locate(const Reader *reader, const Node *node, GError **error);

/* "KEY must be `wanted`, not VALUE". Returns FALSE. */
gboolean reader_expected(const Reader *reader, const Node *node, const char *wanted, GError **error);
