/* Tables of fields, which say how a mapping fills a struct and how that struct is written back. */
#pragma once

#include "config/name_index.h"
#include "config/node.h"

#include <jansson.h>

typedef struct Field Field;
typedef struct Section Section;

typedef struct {
    Tree *tree;
    NameIndex *connections;
    GHashTable *zones;    /* those already found, by the name as written */
    gboolean thawing;     /* the values are final already */
    gboolean expanding;   /* ${VAR} has a meaning here */
    char *subject;        /* such as `job product`, or NULL */
    GString *keys;        /* that lead from the subject to the value, such as "source.mode" */
    const Section *outer; /* the section around the one being read */
} Reader;

typedef struct {
    gboolean (*read)(Reader *reader, const Field *field, const Node *node, void *slot, GError **error);
    json_t *(*write)(const Field *field, const void *slot); /* gives NULL for a value that is not set */
} FieldType;

typedef enum {
    FIELD_REQUIRED = 1 << 0,
    FIELD_NOT_NULL = 1 << 1,      /* null would not mean what leaving the key out means */
    FIELD_MAY_BE_BLANK = 1 << 2,  /* the key with nothing after it counts as absent */
    FIELD_MAY_BE_ENDLESS = 1 << 3 /* a duration that takes `none` */
} FieldFlags;

struct Field {
    const char *key;
    const FieldType *type;
    size_t offset;
    unsigned flags;
    const Section *section;     /* of a mapping, or of a list's mappings */
    const char *const *choices; /* the words for an enum's values, from `least` on */
    gint64 least;
    gint64 most;
};

struct Section {
    const Field *fields;     /* end with a NULL key */
    gboolean has_shorthand;  /* a text stands for the first field */
    gboolean has_free_keys;  /* keys that start with "x-" are passed over */
    const Section *relative; /* a section whose keys people will try here */
    const char *relative_note;
};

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

gboolean section_read(Reader *reader, const Section *section, const Node *node, void *record, GError **error);

/* NULL if no field is set. */
json_t *section_write(const Section *section, const void *record);
