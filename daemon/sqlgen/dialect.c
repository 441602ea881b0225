#include "sqlgen/dialect.h"

#include "base/error.h"
#include "base/text.h"
#include "sqlgen/embedded.h"

#include <string.h>

#define SETTINGS_FILE "dialect.ini"

struct Dialect {
    char *name;
    GHashTable *facts, *pieces, *types, *statements;
    GHashTable *choices, *trials;
};

static const char *embedded_settings(const char *dialect)
{
    g_autofree char *path = g_strconcat(dialect, "/" SETTINGS_FILE, NULL);
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (g_ascii_strcasecmp(file->path, path) == 0)
            return file->text;
    return NULL;
}

GStrv dialect_names(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (g_str_has_suffix(file->path, "/" SETTINGS_FILE)) {
            g_autofree char *name = g_path_get_dirname(file->path);
            g_strv_builder_add(names, name);
        }
    return g_strv_builder_end(names);
}

static char *own_fact(const char *dialect, const char *fact)
{
    g_autoptr(GKeyFile) settings = g_key_file_new();
    g_key_file_load_from_data(settings, embedded_settings(dialect), -1, G_KEY_FILE_NONE, NULL);
    return g_key_file_get_value(settings, "facts", fact, NULL);
}

char *dialect_recognise(const char *fact, const char *text)
{
    g_auto(GStrv) names = dialect_names();
    for (GStrv name = names; *name; name++) {
        g_autofree char *listed = own_fact(*name, fact);
        g_auto(GStrv) words = g_strsplit(listed ? listed : "", ",", -1);
        for (GStrv word = words; *word; word++)
            if (strcasestr(text, g_strstrip(*word)))
                return g_strdup(*name);
    }
    return g_strdup("ansi");
}

static void take_section(GHashTable *entries, GKeyFile *settings, const char *section)
{
    g_auto(GStrv) keys = g_key_file_get_keys(settings, section, NULL, NULL);
    for (GStrv key = keys; key && *key; key++)
        g_hash_table_insert(entries, g_strdup(*key),
                            g_strchomp(g_key_file_get_value(settings, section, *key, NULL)));
}

/* A choice starts as its first spelling. A later file settles it by giving the piece. */
static void take_choices(Dialect *dialect, GKeyFile *settings)
{
    g_auto(GStrv) settled = g_key_file_get_keys(settings, "pieces", NULL, NULL);
    for (GStrv name = settled; name && *name; name++)
        g_hash_table_remove(dialect->choices, *name);
    g_auto(GStrv) open = g_key_file_get_keys(settings, "choices", NULL, NULL);
    take_section(dialect->choices, settings, "choices");
    for (GStrv name = open; name && *name; name++) {
        g_auto(GStrv) spellings = dialect_spellings(dialect, *name);
        dialect_set_piece(dialect, *name, spellings[0] ? spellings[0] : "");
    }
}

GStrv dialect_spellings(const Dialect *dialect, const char *choice)
{
    return g_strsplit(g_hash_table_lookup(dialect->choices, choice), " OR ELSE ", -1);
}

GList *dialect_choices(const Dialect *dialect)
{
    /* Backwards by name, which puts time_type before the trials that use it. */
    return g_list_reverse(g_list_sort(g_hash_table_get_keys(dialect->choices), (GCompareFunc)strcmp));
}

const char *dialect_trial(const Dialect *dialect, const char *choice)
{
    return g_hash_table_lookup(dialect->trials, choice);
}

void dialect_set_piece(Dialect *dialect, const char *name, const char *piece)
{
    g_hash_table_insert(dialect->pieces, g_strdup(name), g_strdup(piece));
}

static gboolean take_file(Dialect *dialect, const char *name, const char *text, GError **error)
{
    if (g_str_has_suffix(name, ".sql"))
        g_hash_table_insert(dialect->statements, g_strndup(name, strlen(name) - strlen(".sql")),
                            g_strdup(text));
    if (!g_str_equal(name, SETTINGS_FILE))
        return TRUE;
    g_autoptr(GKeyFile) settings = g_key_file_new();
    if (!g_key_file_load_from_data(settings, text, -1, G_KEY_FILE_NONE, error))
        return FALSE;
    take_section(dialect->facts, settings, "facts");
    take_choices(dialect, settings);
    take_section(dialect->trials, settings, "trials");
    take_section(dialect->pieces, settings, "pieces");
    take_section(dialect->types, settings, "types");
    return TRUE;
}

static void take_built_in(Dialect *dialect, const char *name)
{
    g_autofree char *parent = own_fact(name, "inherits");
    if (parent)
        take_built_in(dialect, parent);
    /* A dialect with a parent knows its engine. */
    g_hash_table_remove_all(dialect->choices);
    g_autofree char *folder = g_strconcat(name, "/", NULL);
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (g_str_has_prefix(file->path, folder))
            take_file(dialect, file->path + strlen(folder), file->text, NULL);
}

static gboolean is_statement_of_any_dialect(const char *name)
{
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (g_str_equal(strchr(file->path, '/') + 1, name))
            return TRUE;
    return FALSE;
}

static gboolean take_users_file(Dialect *dialect, const char *folder, const char *name, GError **error)
{
    if (!g_str_has_suffix(name, ".sql") && !g_str_equal(name, SETTINGS_FILE))
        return TRUE;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!is_statement_of_any_dialect(name)) {
        error_set(error, ERROR_WRONG, "%s overrides nothing: scdd has no statement of that name", path);
        return error_hint(error, "`scdd sql JOB` shows the names of the statements");
    }
    g_autofree char *text = NULL;
    g_autoptr(GError) cause = NULL;
    return (g_file_get_contents(path, &text, NULL, &cause)
            && take_file(dialect, name, after_byte_order_mark(text), &cause))
        || error_set(error, ERROR_WRONG, "%s: %s", path, cause->message);
}

static gboolean take_users_folder(Dialect *dialect, const char *folder, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &cause);
    if (!listing)
        return error_set(error, ERROR_WRONG, "dialect_dir: %s", cause->message);
    for (const char *name; (name = g_dir_read_name(listing));)
        if (!take_users_file(dialect, folder, name, error))
            return FALSE;
    return TRUE;
}

static GHashTable *entries_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

Dialect *dialect_load(const char *name, const char *folder, GError **error)
{
    if (!embedded_settings(name)) {
        g_auto(GStrv) names = dialect_names();
        g_autofree char *list = g_strjoinv(", ", names);
        error_set(error, ERROR_WRONG, "there is no dialect \"%s\"", name);
        error_hint(error, "use one of %s; a folder of your own goes in dialect_dir", list);
        return NULL;
    }
    g_autoptr(Dialect) dialect = g_new(Dialect, 1);
    *dialect = (Dialect){g_ascii_strdown(name, -1),
                         entries_new(),
                         entries_new(),
                         entries_new(),
                         entries_new(),
                         entries_new(),
                         entries_new()};
    take_built_in(dialect, dialect->name);
    return !folder || take_users_folder(dialect, folder, error) ? g_steal_pointer(&dialect) : NULL;
}

void dialect_free(Dialect *dialect)
{
    g_free(dialect->name);
    g_hash_table_unref(dialect->facts);
    g_hash_table_unref(dialect->pieces);
    g_hash_table_unref(dialect->choices);
    g_hash_table_unref(dialect->trials);
    g_hash_table_unref(dialect->types);
    g_hash_table_unref(dialect->statements);
    g_free(dialect);
}

const char *dialect_name(const Dialect *dialect)
{
    return dialect->name;
}

const char *dialect_fact(const Dialect *dialect, const char *name)
{
    const char *value = g_hash_table_lookup(dialect->facts, name);
    return value && *value ? value : NULL;
}

gboolean dialect_can(const Dialect *dialect, const char *fact)
{
    return g_strcmp0(dialect_fact(dialect, fact), "true") == 0;
}

const char *dialect_piece(const Dialect *dialect, const char *name)
{
    return g_hash_table_lookup(dialect->pieces, name);
}

const char *dialect_statement(const Dialect *dialect, const char *name)
{
    return g_hash_table_lookup(dialect->statements, name);
}

/* "timestamp(3) with time zone" is looked up as "timestamp with time zone", then by ever fewer words. */
static const char *type_entry(const Dialect *dialect, const char *type)
{
    g_autofree char *words = g_ascii_strdown(type, -1);
    char *open = strchr(words, '('), *close = strrchr(words, ')');
    if (open && close > open)
        memmove(open, close + 1, strlen(close + 1) + 1);
    if (strchr(words, '['))
        return NULL;
    for (char *space = words + strlen(g_strstrip(words)); space; space = strrchr(words, ' ')) {
        *space = '\0';
        const char *entry = g_hash_table_lookup(dialect->types, words);
        if (entry)
            return entry;
    }
    return NULL;
}

void dialect_read_type(const Dialect *dialect, Column *column)
{
    const char *entry = type_entry(dialect, column->type);
    if (!entry)
        return;
    /* An entry is a kind, the size that a type without one has, and "bytes" if that is its unit. */
    g_auto(GStrv) words = g_strsplit(entry, " ", 3);
    for (Kind kind = 0; words[0] && kind < KINDS; kind++)
        if (g_str_equal(words[0], kind_name(kind)))
            column->kind = kind;
    const char *open = strchr(column->type, '(');
    const char *size_text = open ? open + 1 : words[0] && words[1] ? words[1] : "0";
    gint64 size = g_ascii_strtoll(size_text, NULL, 10);
    const char *comma = strchr(size_text, ',');
    gboolean limited =
        (kind_is_text(column->kind) || column->kind == KIND_BINARY) && dialect_can(dialect, "limits_lengths");
    column->length = limited ? size : 0;
    column->length_in_bytes = column->kind == KIND_BINARY || g_str_has_suffix(entry, "bytes");
    column->digits = (int)(kind_is_time(column->kind) ? size
                               : comma                ? g_ascii_strtoll(comma + 1, NULL, 10)
                                                      : 0);
}
