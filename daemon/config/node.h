/* YAML as a tree in which aliases and `<<` are resolved, and each part knows its place. */
#pragma once

#include <glib.h>

typedef enum { NODE_TEXT, NODE_NULL, NODE_LIST, NODE_MAPPING } NodeKind;

typedef struct {
    const char *path;
    guint line; /* from 1 */
    guint column;
} Place;

/* What reading a node costs, with its aliases written out. */
typedef struct {
    gsize nodes;
    gsize bytes;
} Weight;

typedef struct {
    NodeKind kind;
    gboolean plain; /* a text without quotes */
    Place place;
    const char *text;    /* as written; "" for a list, a mapping and a value that was left out */
    GPtrArray *children; /* a list's items, or a mapping's keys and values in turn */
    Weight weight;       /* zero until the node is complete */
} Node;

/* Owns the nodes of all files, because aliases share them, and counts them against the bounds. */
typedef struct {
    GPtrArray *nodes;
    GStringChunk *texts;
    gsize file_bytes;
    Weight weight;
} Tree;

Tree *tree_new(void);
void tree_free(Tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

Node *tree_add(Tree *tree, NodeKind kind, const char *text, Place place);

/* Counts more weight, and fails once there is too much. */
gboolean tree_weigh(Tree *tree, Weight more, Place place, GError **error);

/* The items of a list or the entries of a mapping; 0 for anything else, NULL too. */
guint node_count(const Node *node);
const Node *node_key(const Node *mapping, guint index);
const Node *node_value(const Node *mapping, guint index);

/* A list's items, taking a text for a list of one. */
guint node_item_count(const Node *node);
const Node *node_item(const Node *node, guint index);

/* The key's value; NULL if it is absent or null, or if `mapping` is none. */
const Node *node_get(const Node *mapping, const char *key);

typedef struct {
    char text[256];
} Shown;

/* A text as a message may quote it: in quotes, short, on one line, and ending at a first "=", because a
   connection string may have strayed anywhere. */
Shown text_shown(const char *text);
Shown node_shown(const Node *node);

/* Sets an error that starts with file, line and column, and returns FALSE. */
gboolean place_error(Place place, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
