#include "config/field.h"

#include "base/error.h"
#include "base/names.h"
#include "config/variables.h"

#include <string.h>

static const Field *find_field(const Section *section, const char *key)
{
    for (const Field *field = section ? section->fields : NULL; field && field->key; field++)
        if (g_str_equal(field->key, key))
            return field;
    return NULL;
}

static GStrv section_keys(const Section *section)
{
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
    for (const Field *field = section->fields; field->key; field++)
        g_strv_builder_add(keys, field->key);
    return g_strv_builder_end(keys);
}

static gboolean hint_keys(const Section *section, GError **error)
{
    g_auto(GStrv) keys = section_keys(section);
    g_autofree char *list = g_strjoinv(", ", keys);
    return error_hint(error, "the keys here are %s", list);
}

static gboolean hint_right_key(const Reader *reader, const Section *section, const char *key, GError **error)
{
    if (find_field(section->relative, key))
        return error_hint(error, "%s %s", key, section->relative_note);
    g_auto(GStrv) keys = section_keys(section);
    const char *nearest = names_nearest(key, (const char *const *)keys);
    if (nearest)
        error_hint(error, "did you mean \"%s\"?", nearest);
    if (find_field(reader->outer, key))
        return error_hint(error, "%s belongs one level further out; check the indentation", key);
    for (const Field *field = section->fields; field->key; field++)
        if (find_field(field->section, key))
            return error_hint(error, "%s belongs under %s", key, field->key);
    if (strchr(key, ':'))
        return error_hint(error, "a key's colon needs a space after it");
    return nearest ? FALSE : hint_keys(section, error);
}

static gboolean is_blank(const Node *node)
{
    return node->kind == NODE_NULL && !*node->text;
}

static gboolean unknown_key(const Reader *reader, const Section *section, const Node *key, const Node *value,
                            GError **error)
{
    /* Between braces a comma ends a value without quotes, so this may be the rest of a password. */
    if (find_field(section, "odbc") && (is_blank(value) || strpbrk(key->text, "=;"))) {
        reader_error(reader, key, error, "unknown key, or the rest of a value that a comma cut short");
        error_hint(error, "put the value of odbc in quotes, with a space after the colon");
        return hint_keys(section, error);
    }
    reader_error(reader, key, error, "unknown key %s%s%s", text_shown(key->text).text,
                 reader->keys->len ? " in " : "", reader->keys->str);
    if (is_blank(value) && key->text[strspn(key->text, G_CSET_a_2_z G_CSET_A_2_Z "_-:")])
        return error_hint(error, "between braces, a value that holds a comma needs quotes");
    return hint_right_key(reader, section, key->text, error);
}

static gboolean read_value(Reader *reader, const Field *field, const Node *node, void *record, GError **error)
{
    if (is_blank(node) && !(field->flags & FIELD_MAY_BE_BLANK)) {
        reader_error(reader, node, error, "%s has no value", reader->keys->str);
        return error_hint(error,
                          "give it one, or remove the key; a value that starts with \"#\" needs quotes");
    }
    if (node->kind == NODE_NULL)
        return !(field->flags & FIELD_NOT_NULL)
            || reader_error(reader, node, error, "%s cannot be null", reader->keys->str);
    if (reader->expanding && !(node = variables_expand(reader, node, error)))
        return FALSE;
    return field->type->read(reader, field, node, (char *)record + field->offset, error);
}

static gboolean read_field(Reader *reader, const Section *section, const Field *field, const Node *node,
                           void *record, GError **error)
{
    gsize length = reader->keys->len;
    const Section *outer = reader->outer;
    g_string_append_printf(reader->keys, "%s%s", length ? "." : "", field->key);
    reader->outer = section;
    gboolean done = read_value(reader, field, node, record, error);
    reader->outer = outer;
    g_string_truncate(reader->keys, length);
    return done;
}

static gboolean check_required(const Reader *reader, const Section *section, const Node *node, GError **error)
{
    for (const Field *field = section->fields; field->key; field++)
        if (field->flags & FIELD_REQUIRED && !node_get(node, field->key))
            return reader_error(reader, node, error, "%s%s%s is missing", reader->keys->str,
                                reader->keys->len ? "." : "", field->key);
    return TRUE;
}

gboolean section_read(Reader *reader, const Section *section, const Node *node, void *record, GError **error)
{
    if (node->kind == NODE_TEXT && section->has_shorthand)
        return read_value(reader, section->fields, node, record, error);
    if (node->kind != NODE_MAPPING) {
        reader_error(reader, node, error, "%s must be %sa mapping of keys to values",
                     reader->keys->len ? reader->keys->str : "this",
                     section->has_shorthand ? "a name or " : "");
        return hint_keys(section, error);
    }
    for (guint i = 0; i < node_count(node); i++) {
        const Node *key = node_key(node, i), *value = node_value(node, i);
        if (section->has_free_keys && g_str_has_prefix(key->text, "x-"))
            continue;
        const Field *field = find_field(section, key->text);
        if (!field)
            return unknown_key(reader, section, key, value, error);
        if (!read_field(reader, section, field, value, record, error))
            return FALSE;
    }
    return check_required(reader, section, node, error);
}

json_t *section_write(const Section *section, const void *record)
{
    json_auto_t *object = json_object();
    for (const Field *field = section->fields; field->key; field++) {
        json_t *value = field->type->write(field, (const char *)record + field->offset);
        if (value)
            json_object_set_new(object, field->key, value);
    }
    return json_object_size(object) ? json_incref(object) : NULL;
}
