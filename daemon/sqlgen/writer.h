/* Writes SQL in one dialect. The strings that it returns live as long as the writer. */
#pragma once

#include "sqlgen/dialect.h"

typedef struct Writer Writer;

/* One file of sql/, filled in. */
typedef struct {
    char *name;
    char *comment;
    GStrv parts;   /* to be sent one by one; there may be none */
    gint64 most;   /* the value of {most}, for an engine whose SQL cannot limit rows */
    GError *fault; /* why it cannot be sent */
} Statement;

Writer *writer_new(const Dialect *dialect);
void writer_free(Writer *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Writer, writer_free)

/* A writer with the placeholders of `outer`, to which it can add without changing them. It is freed with the
   outermost one. */
Writer *writer_within(Writer *outer);
/* Likewise, but it counts as an outermost one, and the caller frees it: for one round of a long loop. */
Writer *writer_apart(Writer *outer);

const Dialect *writer_dialect(const Writer *writer);

/* For an engine that tells how it quotes names only through its driver. */
void writer_set_name_quote(Writer *writer, const char *quote);

/* Gives every template the placeholder {name}. */
void writer_define(Writer *writer, const char *name, const char *value);
const char *writer_value(const Writer *writer, const char *name);

/* Makes the writer take the piece "NAME_VARIANT" for NAME, where the dialect has one. */
void writer_vary(Writer *writer, const char *variant);

/* Fills NAME.sql. The arguments are further placeholders: name, value, name, value. */
#define sql_statement(writer, name, ...)                                                                     \
    sql_statement_with(writer, name, (const char *const[]){__VA_ARGS__, NULL})
#define sql_plain(writer, name) sql_statement_with(writer, name, (const char *const[]){NULL})
Statement *sql_statement_with(Writer *writer, const char *name, const char *const *arguments);
void statement_free(Statement *statement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Statement, statement_free)

/* Moves the parts of `more` to the end of the statement, which it returns, and frees `more`. */
Statement *statement_append(Statement *statement, Statement *more);

/* Whether the dialect has NAME.sql with something in it. */
gboolean sql_has(const Writer *writer, const char *name);

/* The statement's text, to be part of another. Frees the statement. */
const char *sql_inline(Writer *writer, Statement *statement);

/* Fills an entry of [pieces], whose placeholders {1}, {2} and so on are the arguments. */
#define sql_piece(writer, name, ...) sql_piece_with(writer, name, (const char *const[]){__VA_ARGS__, NULL})
#define sql_word(writer, name) sql_piece_with(writer, name, (const char *const[]){NULL})
const char *sql_piece_with(Writer *writer, const char *name, const char *const *arguments);

/* Likewise, but appends to `out` and keeps nothing: for loops over rows. */
#define sql_append(writer, out, name, ...)                                                                   \
    sql_append_with(writer, out, name, (const char *const[]){__VA_ARGS__, NULL})
void sql_append_with(Writer *writer, GString *out, const char *name, const char *const *arguments);

/* The name of the piece "NAME_KIND" if the dialect has one for that kind of column; else NAME. */
const char *sql_for_kind(Writer *writer, const char *name, Kind kind);

const char *sql_format(Writer *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *sql_number(Writer *writer, gint64 number);

/* A quoted name; and one qualified by `owner`, which is SQL already and may be NULL. */
const char *sql_name(Writer *writer, const char *name);
const char *sql_member(Writer *writer, const char *owner, const char *name);
const char *sql_table(Writer *writer, const Table *table);

/* A text literal, or NULL. */
const char *sql_text(Writer *writer, const char *text);
void sql_append_text(Writer *writer, GString *out, const char *text, gsize length);

/* SQL that a user wrote, made safe to stand inside a statement. */
const char *sql_users(Writer *writer, const char *sql);

/* Keeps the text for as long as the writer lives, and frees the GString. */
const char *writer_keep(Writer *writer, GString *text);

typedef struct {
    char text[24];
} NumberText;

/* A number that the writer does not keep. */
NumberText number_text(gint64 number);

/* Rows of a work table, by their numbers. */
typedef struct {
    gint64 first, last;
} Range;

#define RANGE_BOUNDS(range) "first", number_text((range).first).text, "last", number_text((range).last).text

/* Frees the thing with the outermost writer, and returns it. What a command finds out is kept so, which lets
   results be copied and never cleared. */
#define writer_own(writer, thing, free_thing) writer_own_with(writer, thing, (GDestroyNotify)free_thing)
#define writer_copy(writer, value) writer_own(writer, g_memdup2(value, sizeof *(value)), g_free)
gpointer writer_own_with(Writer *writer, gpointer thing, GDestroyNotify free_thing);
