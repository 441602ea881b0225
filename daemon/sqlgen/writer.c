#include "sqlgen/writer.h"

#include "base/error.h"
#include "model/change.h"
#include "sqlgen/template.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST_PIECE = 16 };

typedef struct {
    gpointer thing;
    GDestroyNotify free;
} Owned;

typedef struct {
    GStringChunk *strings;
    GArray *owned; /* of Owned */
    GError *fault; /* the first faulty piece; it fails every later statement */
    /* Of the dialect, at hand for loops over rows. */
    gsize longest_literal;
    gboolean texts_stand_bare;
} Shared;

struct Writer {
    const Dialect *dialect;
    const Writer *outer;
    Shared *shared;
    GHashTable *values;
    const char *quotes; /* the character that opens a name, and the one that closes it */
    const char *variant;
    int depth;
};

/* The model's enums stand in SQL by name, in lower case: {touch_close}. */
#define CODE(name) #name, name

static const struct Code {
    const char *name;
    int value;
} codes[] = {{CODE(ROW_UNCHANGED)},
             {CODE(ROW_NEW)},
             {CODE(ROW_CHANGED)},
             {CODE(ROW_DELETED)},
             {CODE(ROW_OVERWRITTEN)},
             {CODE(ROW_UNDECIDED)},
             {CODE(ROW_CHANGED_THROUGHOUT)},
             {CODE(ORIGIN_STAGED)},
             {CODE(ORIGIN_MISSING)},
             {CODE(ORIGIN_MEMORY)},
             {CODE(ORIGIN_VERSION)},
             {CODE(TOUCH_NONE)},
             {CODE(TOUCH_CLOSE)},
             {CODE(TOUCH_REWRITE)},
             {CODE(TOUCH_REMOVE)},
             {CODE(OPENS_NONE)},
             {CODE(OPENS_FRESH)},
             {CODE(OPENS_INHERITING)},
             {CODE(REMEMBER_NONE)},
             {CODE(REMEMBER_ROW)},
             {CODE(REMEMBER_ANCHOR)},
             {CODE(REMEMBER_FORGET)},
             {CODE(END_KEPT)},
             {CODE(END_OPEN)},
             {CODE(FLAGGED_CURRENT)},
             {CODE(FLAGGED_EXPIRED)},
             {CODE(FLAGGED_NEITHER)},
             {CODE(BEFORE_CLOSE)},
             {CODE(BEFORE_REWRITE)},
             {CODE(BEFORE_REMOVE)},
             {CODE(AFTER_INSERT)},
             {CODE(AFTER_INHERITING)},
             {CODE(AFTER_REWRITE)},
             {NULL, 0}};

gpointer writer_own_with(Writer *writer, gpointer thing, GDestroyNotify free_thing)
{
    if (thing)
        g_array_append_vals(writer->shared->owned, &(Owned){thing, free_thing}, 1);
    return thing;
}

Writer *writer_within(Writer *outer)
{
    Writer *writer = g_new(Writer, 1);
    *writer = (Writer){outer->dialect,
                       outer->values ? outer : NULL,
                       outer->shared,
                       g_hash_table_new(g_str_hash, g_str_equal),
                       outer->quotes,
                       outer->variant,
                       0};
    writer_own(writer, writer->values, g_hash_table_unref);
    return writer_own(writer, writer, g_free);
}

static Shared *shared_new(const Dialect *dialect)
{
    Shared *shared = g_new(Shared, 1);
    const char *longest = dialect_fact(dialect, "longest_literal");
    *shared = (Shared){g_string_chunk_new(1 << 14), g_array_new(FALSE, FALSE, sizeof(Owned)), NULL,
                       longest ? g_ascii_strtoull(longest, NULL, 10) : 0,
                       g_strcmp0(dialect_piece(dialect, "text"), "{1}") == 0};
    return shared;
}

Writer *writer_apart(Writer *outer)
{
    Writer apart = *outer;
    apart.shared = shared_new(outer->dialect);
    Writer *writer = writer_within(&apart);
    writer->outer = outer;
    return writer;
}

Writer *writer_new(const Dialect *dialect)
{
    Shared *shared = shared_new(dialect);
    const char *quotes = dialect_fact(dialect, "name_quotes");
    Writer *writer = writer_within(&(Writer){
        .dialect = dialect, .shared = shared, .quotes = quotes && strlen(quotes) == 2 ? quotes : "\"\""});
    for (const struct Code *code = codes; code->name; code++) {
        g_autofree char *name = g_ascii_strdown(code->name, -1);
        writer_define(writer, name, number_text(code->value).text);
    }
    return writer;
}

void writer_free(Writer *writer)
{
    g_assert(!writer->outer || writer->outer->shared != writer->shared);
    Shared *shared = writer->shared;
    for (guint i = shared->owned->len; i-- > 0;)
        g_array_index(shared->owned, Owned, i).free(g_array_index(shared->owned, Owned, i).thing);
    g_array_unref(shared->owned);
    g_string_chunk_free(shared->strings);
    g_clear_error(&shared->fault);
    g_free(shared);
}

const Dialect *writer_dialect(const Writer *writer)
{
    return writer->dialect;
}

void writer_set_name_quote(Writer *writer, const char *quote)
{
    if (strlen(quote) == 1)
        writer->quotes = sql_format(writer, "%s%s", quote, *quote == '[' ? "]" : quote);
}

const char *writer_keep(Writer *writer, GString *text)
{
    const char *kept = g_string_chunk_insert(writer->shared->strings, text->str);
    g_string_free(text, TRUE);
    return kept;
}

void writer_define(Writer *writer, const char *name, const char *value)
{
    g_hash_table_insert(writer->values, g_string_chunk_insert_const(writer->shared->strings, name),
                        g_string_chunk_insert(writer->shared->strings, value));
}

void writer_vary(Writer *writer, const char *variant)
{
    writer->variant = variant;
}

const char *writer_value(const Writer *writer, const char *name)
{
    const char *value = g_hash_table_lookup(writer->values, name);
    return value || !writer->outer ? value : writer_value(writer->outer, name);
}

typedef struct {
    Writer *writer;
    const char *const *arguments;
    gboolean by_position;
    char *filled; /* the last piece looked up; kept by the writer, it would grow with every row of a list */
} Scope;

static void scope_clear(Scope *scope)
{
    g_free(scope->filled);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scope, scope_clear)

static void fill_piece(Scope *scope, GString *out, const char *name);

static const char *look_up(const char *name, gpointer data)
{
    Scope *scope = data;
    if (scope->by_position && g_ascii_isdigit(*name)) {
        guint64 position = g_ascii_strtoull(name, NULL, 10);
        return position >= 1 && position <= g_strv_length((GStrv)scope->arguments)
            ? scope->arguments[position - 1]
            : NULL;
    }
    for (const char *const *pair = scope->arguments; !scope->by_position && *pair; pair += 2)
        if (g_str_equal(pair[0], name))
            return pair[1];
    const char *value = writer_value(scope->writer, name);
    if (value || !dialect_piece(scope->writer->dialect, name) || scope->writer->depth > DEEPEST_PIECE)
        return value;
    GString *out = g_string_new(NULL);
    fill_piece(scope, out, name);
    g_free(scope->filled);
    return scope->filled = g_string_free(out, FALSE);
}

/* A piece that stands as a placeholder sees the placeholders of what it stands in. */
static void fill_piece(Scope *scope, GString *out, const char *name)
{
    Writer *writer = scope->writer;
    g_autofree char *varied = writer->variant ? g_strconcat(name, "_", writer->variant, NULL) : NULL;
    const char *piece =
        dialect_piece(writer->dialect, varied && dialect_piece(writer->dialect, varied) ? varied : name);
    g_autoptr(GError) cause = NULL;
    writer->depth++;
    if ((!piece || !template_fill(out, piece, look_up, scope, &cause)) && !writer->shared->fault)
        error_set(&writer->shared->fault, ERROR_WRONG, "dialect %s, piece %s: %s",
                  dialect_name(writer->dialect), name, cause ? cause->message : "it is missing");
    writer->depth--;
}

void sql_append_with(Writer *writer, GString *out, const char *name, const char *const *arguments)
{
    g_auto(Scope) scope = {writer, arguments, TRUE, NULL};
    fill_piece(&scope, out, name);
}

const char *sql_piece_with(Writer *writer, const char *name, const char *const *arguments)
{
    GString *out = g_string_new(NULL);
    sql_append_with(writer, out, name, arguments);
    return writer_keep(writer, out);
}

const char *sql_for_kind(Writer *writer, const char *name, Kind kind)
{
    g_autofree char *special = g_strconcat(name, "_", kind_name(kind), NULL);
    return dialect_piece(writer->dialect, special)
        ? g_string_chunk_insert_const(writer->shared->strings, special)
        : name;
}

Statement *sql_statement_with(Writer *writer, const char *name, const char *const *arguments)
{
    Statement *statement = g_new0(Statement, 1);
    statement->name = g_strdup(name);
    const char *file = dialect_statement(writer->dialect, name);
    statement->parts = template_split(file ? file : "", &statement->comment);
    g_auto(Scope) scope = {writer, arguments, FALSE, NULL};
    const char *most = file && g_strrstr(file, "{limit};") ? look_up("most", &scope) : NULL;
    statement->most = most ? g_ascii_strtoll(most, NULL, 10) : 0;
    for (GStrv part = statement->parts; *part && !statement->fault; part++) {
        GString *out = g_string_new(NULL);
        if (!template_fill(out, *part, look_up, &scope, &statement->fault))
            g_prefix_error(&statement->fault, "dialect %s, %s.sql: ", dialect_name(writer->dialect), name);
        g_free(*part);
        *part = g_string_free(out, FALSE);
    }
    if (writer->shared->fault && !statement->fault)
        statement->fault = g_error_copy(writer->shared->fault);
    return statement;
}

void statement_free(Statement *statement)
{
    g_free(statement->name);
    g_free(statement->comment);
    g_strfreev(statement->parts);
    g_clear_error(&statement->fault);
    g_free(statement);
}

Statement *statement_append(Statement *statement, Statement *more)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    g_strv_builder_addv(parts, (const char **)statement->parts);
    g_strv_builder_addv(parts, (const char **)more->parts);
    g_strfreev(statement->parts);
    statement->parts = g_strv_builder_end(parts);
    if (!statement->fault)
        statement->fault = g_steal_pointer(&more->fault);
    statement_free(more);
    return statement;
}

gboolean sql_has(const Writer *writer, const char *name)
{
    const char *file = dialect_statement(writer->dialect, name);
    g_autofree char *comment = NULL;
    g_auto(GStrv) parts = template_split(file ? file : "", &comment);
    return parts[0] != NULL;
}

const char *sql_inline(Writer *writer, Statement *statement)
{
    if (statement->fault && !writer->shared->fault)
        writer->shared->fault = g_steal_pointer(&statement->fault);
    const char *text =
        g_string_chunk_insert(writer->shared->strings, statement->parts[0] ? statement->parts[0] : "");
    statement_free(statement);
    return text;
}

const char *sql_format(Writer *writer, const char *format, ...)
{
    GString *out = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(out, format, arguments);
    va_end(arguments);
    return writer_keep(writer, out);
}

NumberText number_text(gint64 number)
{
    NumberText out;
    snprintf(out.text, sizeof out.text, "%" G_GINT64_FORMAT, number);
    return out;
}

const char *sql_number(Writer *writer, gint64 number)
{
    return g_string_chunk_insert_const(writer->shared->strings, number_text(number).text);
}

static void append_quoted(GString *out, const char *text, char opener, char closer)
{
    g_string_append_c(out, opener);
    for (const char *found; (found = strchr(text, closer)); text = found + 1)
        g_string_append_c(g_string_append_len(out, text, found + 1 - text), closer);
    g_string_append_c(g_string_append(out, text), closer);
}

const char *sql_member(Writer *writer, const char *owner, const char *name)
{
    GString *out = g_string_new(owner);
    if (owner)
        g_string_append_c(out, '.');
    append_quoted(out, name, writer->quotes[0], writer->quotes[1]);
    return writer_keep(writer, out);
}

const char *sql_name(Writer *writer, const char *name)
{
    return sql_member(writer, NULL, name);
}

const char *sql_table(Writer *writer, const Table *table)
{
    return sql_member(writer, table->schema ? sql_name(writer, table->schema) : NULL, table->name);
}

static void append_in_parts(Writer *writer, GString *out, const char *text, gsize longest)
{
    for (const char *start = text, *end; *start; start = end) {
        end =
            strnlen(start, longest + 1) > longest ? g_utf8_find_prev_char(start, start + longest + 1) : NULL;
        end = end && end > start ? end : start + strnlen(start, longest);
        g_autofree char *part = g_strndup(start, end - start);
        g_autoptr(GString) literal = g_string_new(NULL);
        append_quoted(literal, part, '\'', '\'');
        sql_append(writer, g_string_append(out, start > text ? " || " : ""), "text_part", literal->str);
    }
}

void sql_append_text(Writer *writer, GString *out, const char *text, gsize length)
{
    gsize longest = writer->shared->longest_literal;
    if (longest && strlen(text) > longest) {
        append_in_parts(writer, out, text, longest);
        return;
    }
    /* What a backslash means depends on the session's settings, and a zero would end the statement. */
    gboolean is_awkward = memchr(text, '\\', length) || memchr(text, 0, length);
    if (!is_awkward && writer->shared->texts_stand_bare) {
        append_quoted(out, text, '\'', '\'');
        return;
    }
    g_autoptr(GString) literal = g_string_sized_new(length + 2);
    if (is_awkward && dialect_piece(writer->dialect, "text_in_hex")) {
        static const char digits[] = "0123456789abcdef";
        for (gsize i = 0; i < length; i++)
            g_string_append_c(g_string_append_c(literal, digits[(guchar)text[i] >> 4]), digits[text[i] & 15]);
        sql_append(writer, out, "text_in_hex", literal->str);
    } else {
        append_quoted(literal, text, '\'', '\'');
        if (memchr(text, '\\', length))
            g_string_replace(literal, "\\", dialect_piece(writer->dialect, "backslash"), 0);
        sql_append(writer, out, "text", literal->str);
    }
}

const char *sql_text(Writer *writer, const char *text)
{
    if (!text)
        return sql_word(writer, "null");
    GString *out = g_string_new(NULL);
    sql_append_text(writer, out, text, strlen(text));
    return writer_keep(writer, out);
}

const char *sql_users(Writer *writer, const char *sql)
{
    g_autofree char *bare =
        dialect_can(writer->dialect, "trips_on_comments") ? sql_without_comments(sql) : g_strdup(sql);
    /* A comment on the last line must not swallow what follows. */
    return sql_format(writer, "%s%s", bare, strstr(bare, "--") || strchr(bare, '#') ? "\n" : "");
}
