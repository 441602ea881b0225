/* Tables of fields, which say how a mapping fills a struct and how that struct is written back. */
#pragma once

#include "config/reader.h"

#include <jansson.h>

typedef struct Field Field;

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
    size_t size; /* of the record, if it can stand in a list */
    GDestroyNotify free;
};

gboolean section_read(Reader *reader, const Section *section, const Node *node, void *record, GError **error);

/* NULL if no field is set. */
json_t *section_write(const Section *section, const void *record);
