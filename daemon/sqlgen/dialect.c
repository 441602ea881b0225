#include "sqlgen/dialect.h"

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"
#include "sqlgen/embedded.h"

#include <string.h>

#define SETTINGS_FILE "dialect.ini"

struct Dialect {
    char *name;
    GHashTable *facts, *pieces, *types, *statements;
    GHashTable *choices, *trials, *optional, *stand_ins;
    GHashTable *replaced; /* the names of the files in a dialect_dir */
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
    if (!g_str_has_suffix(name, ".ini"))
        return TRUE;
    g_autoptr(GKeyFile) settings = g_key_file_new();
    if (!g_key_file_load_from_data(settings, text, -1, G_KEY_FILE_NONE, error))
        return FALSE;
    take_section(dialect->facts, settings, "facts");
    take_choices(dialect, settings);
    take_section(dialect->trials, settings, "trials");
    take_section(dialect->pieces, settings, "pieces");
    take_section(dialect->types, settings, "types");
    take_section(dialect->optional, settings, "optional");
    take_section(dialect->stand_ins, settings, "stand_ins");
    return TRUE;
}

static void take_built_in(Dialect *dialect, const char *name)
{
    g_autofree char *parent = own_fact(name, "inherits");
    if (parent && *parent)
        take_built_in(dialect, parent);
    /* A dialect with a parent knows its engine. */
    g_hash_table_remove_all(dialect->choices);
    g_autofree char *folder = g_strconcat(name, "/", NULL);
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (g_str_has_prefix(file->path, folder))
            take_file(dialect, file->path + strlen(folder), file->text, NULL);
}

static GHashTable *entries_of(const Dialect *dialect, NameOf what)
{
    return what == NAME_OF_STATEMENT ? dialect->statements
        : what == NAME_OF_FACT       ? dialect->facts
                                     : dialect->pieces;
}

gboolean dialect_lists(const Dialect *dialect, NameOf what, const char *name)
{
    g_autofree char *listed = g_strconcat(name, what == NAME_OF_STATEMENT ? ".sql" : "", NULL);
    if (g_hash_table_contains(entries_of(dialect, what), name)
        || (what != NAME_OF_FACT && g_hash_table_contains(dialect->optional, listed)))
        return TRUE;
    const char *last_word = what == NAME_OF_PIECE ? strrchr(name, '_') : NULL;
    g_autofree char *general = last_word ? g_strndup(name, last_word - name) : NULL;
    for (Kind kind = 0; general && kind < KINDS; kind++)
        if (g_str_equal(last_word + 1, kind_name(kind)))
            return dialect_lists(dialect, what, general);
    return FALSE;
}

static gboolean refuse_name(const Dialect *dialect, NameOf what, const char *path, const char *name,
                            GError **error)
{
    static const char *const sorts[] = {"statement", "piece", "fact"};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree const char **given =
        (const char **)g_hash_table_get_keys_as_array(entries_of(dialect, what), NULL);
    g_autofree const char **optional = (const char **)g_hash_table_get_keys_as_array(dialect->optional, NULL);
    g_strv_builder_addv(builder, given);
    for (const char **listed = optional; what != NAME_OF_FACT && *listed; listed++) {
        g_autofree char *bare = g_strndup(*listed, strcspn(*listed, "."));
        if (g_str_has_suffix(*listed, ".sql") == (what == NAME_OF_STATEMENT))
            g_strv_builder_add(builder, bare);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    const char *nearest = names_nearest(name, (const char *const *)names);
    error_set(error, ERROR_WRONG, "%s overrides nothing: scdd has no %s named %s", path, sorts[what], name);
    return nearest ? error_hint(error, "did you mean \"%s\"?", nearest)
                   : error_hint(error, "the folder sql/ansi in scdd's sources lists every name");
}

/* A piece that scdd never asks for has a use if some file, built in or the user's, has it as a placeholder.
 */
static gboolean is_placeholder(const char *name, GHashTable *users_files)
{
    g_autofree char *braced = g_strdup_printf("{%s}", name);
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (strstr(file->text, braced))
            return TRUE;
    g_autoptr(GList) texts = g_hash_table_get_values(users_files);
    for (const GList *text = texts; text; text = text->next)
        if (strstr(text->data, braced))
            return TRUE;
    return FALSE;
}

static gboolean check_users_names(const Dialect *dialect, const char *path, const char *text,
                                  GHashTable *users_files, GError **error)
{
    g_autofree char *file = g_path_get_basename(path), *name = g_strndup(file, strrchr(file, '.') - file);
    if (g_str_has_suffix(file, ".sql"))
        return dialect_lists(dialect, NAME_OF_STATEMENT, name)
            || refuse_name(dialect, NAME_OF_STATEMENT, path, name, error);
    g_autoptr(GKeyFile) settings = g_key_file_new();
    g_key_file_load_from_data(settings, text, -1, G_KEY_FILE_NONE, NULL);
    for (NameOf what = NAME_OF_PIECE; what <= NAME_OF_FACT; what++) {
        g_auto(GStrv) keys =
            g_key_file_get_keys(settings, what == NAME_OF_FACT ? "facts" : "pieces", NULL, NULL);
        for (GStrv key = keys; key && *key; key++)
            if (!dialect_lists(dialect, what, *key)
                && !(what == NAME_OF_PIECE && is_placeholder(*key, users_files)))
                return refuse_name(dialect, what, path, *key, error);
    }
    return TRUE;
}

/* They would do the work of the user's pieces without them. */
static void drop_stand_ins(Dialect *dialect, const char *users_settings)
{
    g_autoptr(GKeyFile) settings = g_key_file_new();
    g_key_file_load_from_data(settings, users_settings, -1, G_KEY_FILE_NONE, NULL);
    g_auto(GStrv) given = g_key_file_get_keys(settings, "pieces", NULL, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, dialect->stand_ins);
    for (gpointer stand_in, pattern; g_hash_table_iter_next(&each, &stand_in, &pattern);)
        for (GStrv name = given; name && *name; name++)
            if (g_regex_match_simple(pattern, *name, G_REGEX_ANCHORED, 0))
                g_hash_table_remove(dialect->pieces, stand_in);
}

static gboolean read_users_files(const char *folder, GHashTable *files, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &cause);
    for (const char *name; !cause && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
        if ((g_str_has_suffix(name, ".sql") || g_str_equal(name, SETTINGS_FILE))
            && g_file_get_contents(path, &text, NULL, &cause))
            g_hash_table_insert(files, g_strdup(name), g_strdup(after_byte_order_mark(text)));
    }
    return !cause || error_set(error, ERROR_WRONG, "dialect_dir: %s", cause->message);
}

static GHashTable *entries_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static gboolean take_users_folder(Dialect *dialect, const char *folder, GError **error)
{
    g_autoptr(GHashTable) files = entries_new();
    if (!read_users_files(folder, files, error))
        return FALSE;
    if (g_hash_table_contains(files, SETTINGS_FILE))
        drop_stand_ins(dialect, g_hash_table_lookup(files, SETTINGS_FILE));
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    for (gpointer name, text; g_hash_table_iter_next(&each, &name, &text);) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GError) cause = NULL;
        if (!check_users_names(dialect, path, text, files, error))
            return FALSE;
        if (!take_file(dialect, name, text, &cause))
            return error_set(error, ERROR_WRONG, "%s: %s", path, cause->message);
        g_hash_table_add(dialect->replaced, g_strdup(name));
    }
    return TRUE;
}

gboolean dialect_replaces(const Dialect *dialect, const char *statement)
{
    g_autofree char *file = g_strconcat(statement, ".sql", NULL);
    return g_hash_table_contains(dialect->replaced, file);
}

static guint count_users_statements(const Dialect *dialect)
{
    return g_hash_table_size(dialect->replaced) - g_hash_table_contains(dialect->replaced, SETTINGS_FILE);
}

gboolean dialect_has_users_statements(const Dialect *dialect)
{
    return count_users_statements(dialect) > 0;
}

gboolean dialect_forbids_shortcuts(const Dialect *dialect)
{
    static const char *const alike_in_all[] = {"set_up_session", "lock",          "now",
                                               "commit",         "create_target", "index_target"};
    guint harmless = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(alike_in_all); i++)
        harmless += dialect_replaces(dialect, alike_in_all[i]);
    return count_users_statements(dialect) > harmless;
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
                         entries_new(),
                         entries_new(),
                         entries_new(),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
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
    g_hash_table_unref(dialect->optional);
    g_hash_table_unref(dialect->stand_ins);
    g_hash_table_unref(dialect->types);
    g_hash_table_unref(dialect->replaced);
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
    g_assert(value);
    return *value ? value : NULL;
}

gboolean dialect_can(const Dialect *dialect, const char *fact)
{
    return g_strcmp0(dialect_fact(dialect, fact), "true") == 0;
}

gboolean dialect_matches(const Dialect *dialect, const char *fact, const char *text, GRegexCompileFlags flags)
{
    const char *pattern = dialect_fact(dialect, fact);
    return pattern && g_regex_match_simple(pattern, text, flags, 0);
}

const char *dialect_piece(const Dialect *dialect, const char *name)
{
    return g_hash_table_lookup(dialect->pieces, name);
}

const char *dialect_statement(const Dialect *dialect, const char *name)
{
    const char *text = g_hash_table_lookup(dialect->statements, name);
    g_assert(text || dialect_lists(dialect, NAME_OF_STATEMENT, name));
    return text;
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
