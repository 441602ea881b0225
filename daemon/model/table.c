#include "model/table.h"

#include "base/names.h"

#include <string.h>

const char *kind_name(Kind kind)
{
    static const char *const names[] = {"other", "text",    "padded", "binary",    "integer", "decimal",
                                        "float", "boolean", "date",   "timestamp", "zoned",   "uuid"};
    return names[kind];
}

gboolean kind_is_text(Kind kind)
{
    return kind == KIND_TEXT || kind == KIND_PADDED;
}

gboolean kind_is_number(Kind kind)
{
    return kind == KIND_INTEGER || kind == KIND_DECIMAL || kind == KIND_FLOAT;
}

gboolean kind_is_time(Kind kind)
{
    return kind == KIND_DATE || kind == KIND_TIMESTAMP || kind == KIND_ZONED;
}

static void column_free(gpointer data)
{
    Column *column = data;
    g_free(column->name);
    g_free(column->type);
    g_free(column->collation);
    g_free(column->initial);
    g_free(column);
}

static void index_free(gpointer data)
{
    Index *index = data;
    g_free(index->name);
    g_ptr_array_unref(index->columns);
    g_free(index);
}

Table *table_new(const char *schema, const char *name)
{
    Table *table = g_new0(Table, 1);
    table->schema = g_strdup(schema);
    table->name = g_strdup(name);
    table->columns = g_ptr_array_new_with_free_func(column_free);
    table->indexes = g_ptr_array_new_with_free_func(index_free);
    return table;
}

void table_free(Table *table)
{
    g_free(table->schema);
    g_free(table->name);
    g_ptr_array_unref(table->columns);
    g_ptr_array_unref(table->indexes);
    g_free(table);
}

Column *table_add_column(Table *table, const char *name, const char *type)
{
    Column *column = g_new0(Column, 1);
    column->name = g_strdup(name);
    column->type = g_strdup(type);
    g_ptr_array_add(table->columns, column);
    return column;
}

Column *table_add_like(Table *table, const char *name, const Column *like)
{
    Column *column = table_add_column(table, name, like->type);
    column->collation = g_strdup(like->collation);
    column->kind = like->kind;
    column->length = like->length;
    column->length_in_bytes = like->length_in_bytes;
    column->digits = like->digits;
    column->hidden = like->hidden;
    column->is_designed = like->is_designed;
    return column;
}

gboolean column_is_large_object(const Column *column)
{
    return column->length_in_bytes && !strchr(column->type, '(');
}

Table *table_copy(const Table *table)
{
    Table *copy = table_new(table->schema, table->name);
    copy->exists = table->exists;
    for (guint i = 0; i < table->columns->len; i++) {
        const Column *from = table_column_at(table, i);
        Column *column = table_add_like(copy, from->name, from), texts = *column;
        *column = *from;
        column->name = texts.name, column->type = texts.type, column->collation = texts.collation;
        column->initial = g_strdup(from->initial);
    }
    for (guint i = 0; i < table->indexes->len; i++) {
        const Index *index = table->indexes->pdata[i];
        for (guint j = 0; j < index->columns->len; j++)
            table_add_to_index(copy, index->name, index->kind, index->columns->pdata[j]);
    }
    return copy;
}

void table_add_to_index(Table *table, const char *index, IndexKind kind, const char *column)
{
    Index *last = table->indexes->len ? table->indexes->pdata[table->indexes->len - 1] : NULL;
    if (!last || !g_str_equal(last->name, index)) {
        last = g_new(Index, 1);
        *last = (Index){g_strdup(index), kind, g_ptr_array_new_with_free_func(g_free)};
        g_ptr_array_add(table->indexes, last);
    }
    g_ptr_array_add(last->columns, g_strdup(column));
}

Column *table_column_at(const Table *table, guint position)
{
    return table->columns->pdata[position];
}

Column *table_column(const Table *table, const char *name)
{
    for (guint i = 0; i < table->columns->len; i++)
        if (g_str_equal(table_column_at(table, i)->name, name))
            return table_column_at(table, i);
    return NULL;
}

Column *table_find(const Table *table, const char *name, gboolean *ambiguous)
{
    Column *found = table_column(table, name);
    if (found)
        return found;
    for (guint i = 0; i < table->columns->len; i++) {
        if (!names_alike(table_column_at(table, i)->name, name))
            continue;
        if (found) {
            if (ambiguous)
                *ambiguous = TRUE;
            return NULL;
        }
        found = table_column_at(table, i);
    }
    return found;
}

const char *table_nearest(const Table *table, const char *name)
{
    g_autofree const char **names = g_new0(const char *, table->columns->len + 1);
    for (guint i = 0; i < table->columns->len; i++)
        names[i] = table_column_at(table, i)->name;
    return names_nearest(name, names);
}

static gboolean has_index(const Table *table, const Column *first, gboolean unique_on_it)
{
    for (guint i = 0; i < table->indexes->len; i++) {
        const Index *index = table->indexes->pdata[i];
        if (g_str_equal(index->columns->pdata[0], first->name)
            && (!unique_on_it || (index->kind == INDEX_UNIQUE && index->columns->len == 1)))
            return TRUE;
    }
    return FALSE;
}

gboolean table_is_unique_on(const Table *table, const Column *column)
{
    return has_index(table, column, TRUE);
}

gboolean table_has_index_led_by(const Table *table, const Column *column)
{
    return has_index(table, column, FALSE);
}

gboolean columns_share_type(const Column *one, const Column *other)
{
    return g_ascii_strcasecmp(one->type, other->type) == 0
        && g_strcmp0(one->collation, other->collation) == 0;
}

gboolean column_is_as_wanted(const Column *present, const Column *wanted)
{
    return wanted->is_designed ? present->kind == wanted->kind && present->length == wanted->length
            && present->digits == wanted->digits
                               : columns_share_type(present, wanted);
}

gboolean index_has(const Index *index, const Column *column)
{
    return g_ptr_array_find_with_equal_func(index->columns, column->name, g_str_equal, NULL);
}

gboolean table_restricts(const Table *table, const Column *with, const Column *without)
{
    for (guint i = 0; i < table->indexes->len; i++) {
        const Index *index = table->indexes->pdata[i];
        if (index->kind != INDEX_PLAIN && (!with || index_has(index, with))
            && !(without && index_has(index, without)))
            return TRUE;
    }
    return FALSE;
}
