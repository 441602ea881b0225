#include "db/cursor.h"

#include "db/driver.h"

#include <string.h>

typedef struct {
    SQLUSMALLINT position; /* in the result, from 1 */
    gboolean null;
    gboolean is_float;
    GString *text;
} Value;

struct Cursor {
    Db *db;
    SQLHSTMT statement;
    guint width;
    Value *values;
};

/* Reads the result's columns at `positions`, which ascend, or else all. */
static Cursor *cursor_new(Db *db, SQLHSTMT statement, const SQLUSMALLINT *positions, SQLSMALLINT width)
{
    if (!positions)
        SQLNumResultCols(statement, &width);
    Cursor *cursor = g_new(Cursor, 1);
    *cursor = (Cursor){db, statement, width, g_new0(Value, width)};
    for (int i = 0; i < width; i++) {
        SQLSMALLINT type = 0;
        if (db->unknown && !positions)
            SQLDescribeCol(statement, i + 1, NULL, 0, NULL, &type, NULL, NULL, NULL);
        gboolean is_float = type == SQL_REAL || type == SQL_FLOAT || type == SQL_DOUBLE;
        cursor->values[i] = (Value){positions ? positions[i] : i + 1, TRUE, is_float, g_string_new(NULL)};
    }
    return cursor;
}

Cursor *db_query(Db *db, const char *sql, gint64 most, GError **error)
{
    SQLHSTMT statement = db_take_statement(db, error);
    if (statement && most)
        SQLSetStmtAttr(statement, SQL_ATTR_MAX_ROWS, GSIZE_TO_POINTER(most), 0);
    if (statement && db_send(db, statement, sql, error))
        return cursor_new(db, statement, NULL, 0);
    if (statement)
        db_release_statement(statement);
    return NULL;
}

static Cursor *catalog_cursor(Db *db, SQLHSTMT statement, SQLRETURN outcome, const SQLUSMALLINT *positions,
                              SQLSMALLINT width, GError **error)
{
    if (SQL_SUCCEEDED(outcome))
        return cursor_new(db, statement, positions, width);
    db_fail(db, SQL_HANDLE_STMT, statement, error);
    db_release_statement(statement);
    return NULL;
}

Cursor *db_list_tables(Db *db, GError **error)
{
    static const SQLUSMALLINT schema_and_name[] = {2, 3};
    SQLHSTMT statement = db_take_statement(db, error);
    if (!statement)
        return NULL;
    SQLRETURN outcome = SQLTables(statement, NULL, 0, NULL, 0, NULL, 0, (SQLCHAR *)"TABLE,VIEW", SQL_NTS);
    return catalog_cursor(db, statement, outcome, schema_and_name, 2, error);
}

Cursor *db_list_indexes(Db *db, const Table *table, GError **error)
{
    static const SQLUSMALLINT repeats_index_and_column[] = {4, 6, 9};
    SQLHSTMT statement = db_take_statement(db, error);
    if (!statement)
        return NULL;
    SQLRETURN outcome =
        SQLStatistics(statement, NULL, 0, (SQLCHAR *)table->schema, table->schema ? SQL_NTS : 0,
                      (SQLCHAR *)table->name, SQL_NTS, SQL_INDEX_ALL, SQL_QUICK);
    return catalog_cursor(db, statement, outcome, repeats_index_and_column, 3, error);
}

Cursor *db_list_referrers(Db *db, const Table *table, GError **error)
{
    static const SQLUSMALLINT referrer[] = {7, 8, 4};
    SQLHSTMT statement = db_take_statement(db, error);
    if (!statement)
        return NULL;
    SQLRETURN outcome =
        SQLForeignKeys(statement, NULL, 0, (SQLCHAR *)table->schema, table->schema ? SQL_NTS : 0,
                       (SQLCHAR *)table->name, SQL_NTS, NULL, 0, NULL, 0, NULL, 0);
    return catalog_cursor(db, statement, outcome, referrer, G_N_ELEMENTS(referrer), error);
}

char *db_type_name(Db *db, Kind kind)
{
    static const SQLUSMALLINT name[] = {1};
    SQLHSTMT statement = db_take_statement(db, NULL);
    if (!statement)
        return NULL;
    int type = kind == KIND_TIMESTAMP ? SQL_TYPE_TIMESTAMP
        : kind == KIND_TEXT           ? SQL_LONGVARCHAR
                                      : SQL_LONGVARBINARY;
    g_autoptr(Cursor) cursor =
        catalog_cursor(db, statement, SQLGetTypeInfo(statement, (SQLSMALLINT)type), name, 1, NULL);
    return cursor && cursor_next(cursor, NULL) ? g_strdup(cursor_text(cursor, 0)) : NULL;
}

static gboolean read_float(Cursor *cursor, Value *value, GError **error)
{
    double number = 0;
    SQLLEN size = 0;
    if (!SQL_SUCCEEDED(SQLGetData(cursor->statement, value->position, SQL_C_DOUBLE, &number, 0, &size)))
        return db_fail(cursor->db, SQL_HANDLE_STMT, cursor->statement, error);
    value->null = size == SQL_NULL_DATA;
    g_string_printf(value->text, "%.17g", number + 0.0);
    return TRUE;
}

static void narrow_in_place(GString *text)
{
    g_autofree gunichar2 *units = g_memdup2(text->str, text->len);
    gsize count = text->len / sizeof *units;
    g_string_truncate(text, 0);
    /* GLib's converter stops at a zero, which is a character like any other in a value. */
    for (gsize from = 0, to = 0; from < count; from = ++to) {
        while (to < count && units[to])
            to++;
        g_autofree char *stretch = g_utf16_to_utf8(units + from, (glong)(to - from), NULL, NULL, NULL);
        g_string_append(text, stretch ? stretch : "");
        /* Half of a surrogate pair becomes bytes that are no UTF-8 either, and differ as the units do. */
        for (gsize i = from; !stretch && i < to; i++)
            g_string_append_unichar(text, units[i]);
        if (to < count)
            g_string_append_c(text, '\0');
    }
}

static gboolean read_value(Cursor *cursor, Value *value, GError **error)
{
    gboolean wide = cursor->db->wide;
    gsize terminator = wide ? sizeof(SQLWCHAR) : 1;
    gsize held = 0;
    for (gsize room = 256;; room = held) {
        g_string_set_size(value->text, held + room + terminator);
        SQLLEN left = 0;
        SQLRETURN outcome = SQLGetData(cursor->statement, value->position, wide ? SQL_C_WCHAR : SQL_C_CHAR,
                                       value->text->str + held, (SQLLEN)(room + terminator), &left);
        if (!SQL_SUCCEEDED(outcome) && outcome != SQL_NO_DATA)
            return db_fail(cursor->db, SQL_HANDLE_STMT, cursor->statement, error);
        value->null = left == SQL_NULL_DATA;
        gboolean more = outcome == SQL_SUCCESS_WITH_INFO && (left == SQL_NO_TOTAL || left > (SQLLEN)room);
        held += more ? room : (gsize)CLAMP(left, 0, (SQLLEN)room);
        if (!more)
            break;
    }
    g_string_truncate(value->text, held);
    if (wide)
        narrow_in_place(value->text);
    return TRUE;
}

gboolean cursor_next(Cursor *cursor, GError **error)
{
    int outcome;
    WAITING(cursor->db, outcome, cursor->width ? SQLFetch(cursor->statement) : SQL_NO_DATA);
    if (outcome == SQL_NO_DATA)
        return FALSE;
    if (!SQL_SUCCEEDED(outcome))
        return db_fail(cursor->db, SQL_HANDLE_STMT, cursor->statement, error);
    for (guint i = 0; i < cursor->width; i++)
        if (!(cursor->values[i].is_float ? read_float : read_value)(cursor, &cursor->values[i], error))
            return FALSE;
    return TRUE;
}

guint cursor_width(const Cursor *cursor)
{
    return cursor->width;
}

const char *cursor_text(const Cursor *cursor, guint column)
{
    return column >= cursor->width || cursor->values[column].null ? NULL : cursor->values[column].text->str;
}

gsize cursor_length(const Cursor *cursor, guint column)
{
    return cursor_text(cursor, column) ? cursor->values[column].text->len : 0;
}

gint64 cursor_number(const Cursor *cursor, guint column)
{
    return cursor_text(cursor, column) ? g_ascii_strtoll(cursor_text(cursor, column), NULL, 10) : 0;
}

/* MySQL's driver, which is the wide one, answers from memory that it has freed. */
static char *type_name_of(const Cursor *cursor, SQLUSMALLINT position)
{
    char name[256] = "";
    SQLSMALLINT length;
    if (!cursor->db->wide)
        SQLColAttribute(cursor->statement, position, SQL_DESC_TYPE_NAME, name, sizeof name, &length, NULL);
    return g_strdup(name);
}

static gboolean is_identity(const Cursor *cursor, SQLUSMALLINT position)
{
    SQLLEN identity = SQL_FALSE;
    if (cursor->db->unknown)
        SQLColAttribute(cursor->statement, position, SQL_DESC_AUTO_UNIQUE_VALUE, NULL, 0, NULL, &identity);
    return identity == SQL_TRUE;
}

static Kind kind_of(SQLSMALLINT type)
{
    static const struct {
        SQLSMALLINT type;
        Kind kind;
    } kinds[] = {
        {SQL_VARCHAR, KIND_TEXT},      {SQL_WVARCHAR, KIND_TEXT},    {SQL_LONGVARCHAR, KIND_TEXT},
        {SQL_WLONGVARCHAR, KIND_TEXT}, {SQL_CHAR, KIND_PADDED},      {SQL_WCHAR, KIND_PADDED},
        {SQL_BINARY, KIND_BINARY},     {SQL_VARBINARY, KIND_BINARY}, {SQL_LONGVARBINARY, KIND_BINARY},
        {SQL_TINYINT, KIND_INTEGER},   {SQL_SMALLINT, KIND_INTEGER}, {SQL_INTEGER, KIND_INTEGER},
        {SQL_BIGINT, KIND_INTEGER},    {SQL_DECIMAL, KIND_DECIMAL},  {SQL_NUMERIC, KIND_DECIMAL},
        {SQL_REAL, KIND_FLOAT},        {SQL_FLOAT, KIND_FLOAT},      {SQL_DOUBLE, KIND_FLOAT},
        {SQL_BIT, KIND_BOOLEAN},       {SQL_TYPE_DATE, KIND_DATE},   {SQL_TYPE_TIMESTAMP, KIND_TIMESTAMP},
        {SQL_GUID, KIND_UUID},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (kinds[i].type == type)
            return kinds[i].kind;
    return KIND_OTHER;
}

static void describe_column(const Cursor *cursor, SQLUSMALLINT position, Table *table)
{
    SQLSMALLINT type = 0, digits = 0, nullable = SQL_NULLABLE;
    SQLULEN size = 0;
    enum { LONGEST_NAME = 512 };
    SQLWCHAR units[LONGEST_NAME] = {0};
    SQLSMALLINT length;
    if (cursor->db->wide)
        SQLDescribeColW(cursor->statement, position, units, LONGEST_NAME, &length, &type, &size, &digits,
                        &nullable);
    else
        SQLDescribeCol(cursor->statement, position, (SQLCHAR *)units, LONGEST_NAME, &length, &type, &size,
                       &digits, &nullable);
    g_autofree char *name =
        cursor->db->wide ? g_utf16_to_utf8(units, -1, NULL, NULL, NULL) : g_strdup((char *)units);
    g_autofree char *type_name = type_name_of(cursor, position);
    Kind kind = kind_of(type);
    gboolean is_long = type == SQL_LONGVARCHAR || type == SQL_WLONGVARCHAR || type == SQL_LONGVARBINARY;
    gboolean sized = (kind_is_text(kind) || kind == KIND_BINARY) && !is_long && size;
    g_autofree char *ddl = kind == KIND_DECIMAL ? g_strdup_printf("%s(%lu,%d)", type_name, size, digits)
        : sized                                 ? g_strdup_printf("%s(%lu)", type_name, size)
                                                : g_strdup(type_name);
    Column *column = table_add_column(table, name, ddl);
    column->kind = kind;
    column->length = sized ? (gint64)size : 0;
    column->digits = digits;
    column->required = nullable == SQL_NO_NULLS;
    column->fills_itself = is_identity(cursor, position);
    /* A result does not tell, and the database will. */
    column->has_default = TRUE;
}

void cursor_describe(const Cursor *cursor, Table *table)
{
    for (guint i = 0; i < cursor->width; i++)
        describe_column(cursor, cursor->values[i].position, table);
}

void cursor_close(Cursor *cursor)
{
    db_release_statement(cursor->statement);
    for (guint i = 0; i < cursor->width; i++)
        g_string_free(cursor->values[i].text, TRUE);
    g_free(cursor->values);
    g_free(cursor);
}
