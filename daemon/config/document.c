/* Built from libyaml's events, not with its loader, which takes repeated keys and cycles, lacks `<<`, and
   cannot be stopped at a bound. */
#include "config/document.h"

#include "base/error.h"
#include "config/bounds.h"
#include "config/mapping.h"
#include "config/syntax.h"

#include <errno.h>
#include <string.h>

typedef struct {
    Tree *tree;
    const char *path;
    GString *bytes;
    gsize fed;
    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *anchors;
} Builder;

static gboolean read_bytes(Tree *tree, const char *path, GString *bytes, GError **error)
{
    FILE *file = fopen(path, "re");
    char block[16384];
    gsize most = MAX_MEBIBYTES * MEBIBYTE;
    for (size_t got; file && tree->file_bytes <= most && (got = fread(block, 1, sizeof block, file));) {
        g_string_append_len(bytes, block, (gssize)got);
        tree->file_bytes += got;
    }
    int failure = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (failure)
        return error_set(error, ERROR_WRONG, "cannot read the job file %s: %s", path, g_strerror(failure));
    if (tree->file_bytes <= most)
        return TRUE;
    error_set(error, ERROR_WRONG,
              "%s: the job file is too large: the limit is %d MiB, with all that it includes", path,
              MAX_MEBIBYTES);
    return error_hint(error,
                      "check that this is the right file; anchors and `<<` let jobs share their settings");
}

/* libyaml compares each %TAG line with all before it and gives no event meanwhile, so only its input can
   stop it. */
static gboolean has_many_directives(const Builder *builder)
{
    return builder->parser.tag_directives.top - builder->parser.tag_directives.start > MAX_DEPTH;
}

static int feed_parser(void *data, unsigned char *buffer, size_t size, size_t *given)
{
    Builder *builder = data;
    *given = MIN(size, builder->bytes->len - builder->fed);
    memcpy(buffer, builder->bytes->str + builder->fed, *given);
    builder->fed += *given;
    return !has_many_directives(builder);
}

static gboolean next_event(Builder *builder, GError **error)
{
    yaml_event_delete(&builder->event);
    if (yaml_parser_parse(&builder->parser, &builder->event))
        return TRUE;
    if (has_many_directives(builder))
        return error_set(error, ERROR_WRONG, "%s: too many %%TAG lines; a job file needs none",
                         builder->path);
    return syntax_error(&builder->parser, builder->path, builder->bytes, error);
}

static Place event_place(const Builder *builder)
{
    return (Place){builder->path, builder->event.start_mark.line + 1, builder->event.start_mark.column + 1};
}

static gboolean check_tag(const Builder *builder, const char *tag, GError **error)
{
    static const char *const known[] = {"!",           YAML_STR_TAG,  YAML_INT_TAG, YAML_FLOAT_TAG,
                                        YAML_BOOL_TAG, YAML_NULL_TAG, YAML_SEQ_TAG, YAML_TIMESTAMP_TAG,
                                        YAML_MAP_TAG,  NULL};
    if (!tag || g_strv_contains(known, tag))
        return TRUE;
    place_error(event_place(builder), error,
                "YAML tags, which start with \"!\", have no meaning in a job file");
    return error_hint(error,
                      "put such a value in quotes; `include` reads other files, and ${NAME} a variable");
}

static Node *start_node(Builder *builder, NodeKind kind, const char *text, const yaml_char_t *anchor,
                        const yaml_char_t *tag, GError **error)
{
    Place place = event_place(builder);
    if (!check_tag(builder, (const char *)tag, error)
        || !tree_weigh(builder->tree, (Weight){1, strlen(text)}, place, error))
        return NULL;
    Node *node = tree_add(builder->tree, kind, text, place);
    if (anchor)
        g_hash_table_insert(builder->anchors, g_strdup((const char *)anchor), node);
    return node;
}

static Node *build_scalar(Builder *builder, GError **error)
{
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    const yaml_event_t *event = &builder->event;
    const char *text = (const char *)event->data.scalar.value, *tag = (const char *)event->data.scalar.tag;
    if (strlen(text) != event->data.scalar.length) {
        place_error(event_place(builder), error, "a text cannot hold a NUL character");
        return NULL;
    }
    gboolean plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && !tag;
    gboolean null = plain ? g_strv_contains(nulls, text) : g_strcmp0(tag, YAML_NULL_TAG) == 0;
    Node *node = start_node(builder, null ? NODE_NULL : NODE_TEXT, text, event->data.scalar.anchor,
                            event->data.scalar.tag, error);
    if (!node)
        return NULL;
    node->plain = plain;
    node->weight = (Weight){1, strlen(text)};
    return !plain || syntax_check_plain(node, error) ? node : NULL;
}

static Node *follow_alias(Builder *builder, GError **error)
{
    const char *name = (const char *)builder->event.data.alias.anchor;
    Node *node = g_hash_table_lookup(builder->anchors, name);
    Place place = event_place(builder);
    if (!node) {
        place_error(place, error, "the alias *%.80s has no anchor", name);
        error_hint(error, "write &%.80s earlier in the same file, or put the value in quotes", name);
        return NULL;
    }
    if (!node->weight.nodes) {
        place_error(place, error, "the alias *%.80s is inside its own anchor, which makes a cycle", name);
        return NULL;
    }
    return tree_weigh(builder->tree, node->weight, place, error) ? node : NULL;
}

static Node *build_node(Builder *builder, int depth, GError **error);

static gboolean build_children(Builder *builder, Node *parent, int depth, GError **error)
{
    if (depth > MAX_DEPTH)
        return place_error(parent->place, error,
                           "lists and mappings are nested too deeply: the limit is %d levels", MAX_DEPTH);
    while (next_event(builder, error)) {
        if (builder->event.type == YAML_SEQUENCE_END_EVENT)
            return TRUE;
        if (builder->event.type == YAML_MAPPING_END_EVENT)
            return mapping_resolve(parent, error);
        Node *child = build_node(builder, depth + 1, error);
        if (!child)
            break;
        g_ptr_array_add(parent->children, child);
    }
    return FALSE;
}

static Node *build_node(Builder *builder, int depth, GError **error)
{
    const yaml_event_t *event = &builder->event;
    if (event->type == YAML_SCALAR_EVENT)
        return build_scalar(builder, error);
    if (event->type == YAML_ALIAS_EVENT)
        return follow_alias(builder, error);
    Weight before = builder->tree->weight;
    Node *node = event->type == YAML_SEQUENCE_START_EVENT
        ? start_node(builder, NODE_LIST, "", event->data.sequence_start.anchor,
                     event->data.sequence_start.tag, error)
        : start_node(builder, NODE_MAPPING, "", event->data.mapping_start.anchor,
                     event->data.mapping_start.tag, error);
    if (!node || !build_children(builder, node, depth, error))
        return NULL;
    node->weight =
        (Weight){builder->tree->weight.nodes - before.nodes, builder->tree->weight.bytes - before.bytes};
    return node;
}

/* A stray "---" makes an empty document, which does no harm. */
static const Node *build_only_document(Builder *builder, GError **error)
{
    const Node *top = tree_add(builder->tree, NODE_NULL, "", (Place){builder->path, 1, 1});
    while (next_event(builder, error)) {
        if (builder->event.type == YAML_STREAM_END_EVENT)
            return top;
        if (builder->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        Place start = event_place(builder);
        const Node *node = next_event(builder, error) ? build_node(builder, 1, error) : NULL;
        if (!node)
            break;
        if (node->kind != NODE_NULL && top->kind != NODE_NULL) {
            place_error(start, error, "a second YAML document starts here, and a job file holds only one");
            error_hint(error, "join the two, or move this one to its own file and name that under `include`");
            break;
        }
        top = node->kind == NODE_NULL ? top : node;
    }
    return NULL;
}

const Node *document_read(Tree *tree, const char *path, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (!read_bytes(tree, path, bytes, error))
        return NULL;
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Builder builder = {
        .tree = tree, .path = g_string_chunk_insert(tree->texts, path), .bytes = bytes, .anchors = anchors};
    if (!yaml_parser_initialize(&builder.parser)) {
        syntax_error(&builder.parser, path, bytes, error);
        return NULL;
    }
    yaml_parser_set_input(&builder.parser, feed_parser, &builder);
    const Node *top = build_only_document(&builder, error);
    yaml_event_delete(&builder.event);
    yaml_parser_delete(&builder.parser);
    return top;
}
