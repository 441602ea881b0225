#include "support/link.h"

#include "support/rig.h"
#include "support/value.h"

#include <locale.h>
#include <sql.h>
#include <sqlext.h>

struct Link {
    const Flavour *flavour;
    SQLHDBC connection;
    char *problem;
};

/* LeakSanitizer asks for this by name; the test's own process loads the drivers too. */
const char *__lsan_default_options(void); // NOLINT(bugprone-reserved-identifier)
const char *__lsan_default_options(void)  // NOLINT(bugprone-reserved-identifier)
{
    return LEAK_OPTIONS;
}

static SQLHENV environment(void)
{
    static SQLHENV handle;
    if (!handle) {
        /* Drivers take the encoding of narrow text from the locale. */
        setlocale(LC_CTYPE, "C.UTF-8");
        SQLAllocHandle(SQL_HANDLE_ENV, SQL_NULL_HANDLE, &handle);
        SQLSetEnvAttr(handle, SQL_ATTR_ODBC_VERSION, (SQLPOINTER)SQL_OV_ODBC3, 0);
    }
    return handle;
}

static char *diagnosis(SQLSMALLINT type, SQLHANDLE handle)
{
    SQLCHAR state[6] = "", message[1024] = "";
    SQLINTEGER code = 0;
    SQLSMALLINT length = 0;
    SQLGetDiagRec(type, handle, 1, state, &code, message, sizeof message, &length);
    return g_strdup_printf("%s %s", state, message);
}

Link *link_connect(const Flavour *flavour, const char *odbc, char **problem)
{
    SQLHDBC connection = NULL;
    SQLAllocHandle(SQL_HANDLE_DBC, environment(), &connection);
    if (!SQL_SUCCEEDED(SQLDriverConnect(connection, NULL, (SQLCHAR *)odbc, SQL_NTS, NULL, 0, NULL,
                                        SQL_DRIVER_NOPROMPT))) {
        g_free(*problem);
        *problem = diagnosis(SQL_HANDLE_DBC, connection);
        SQLFreeHandle(SQL_HANDLE_DBC, connection);
        return NULL;
    }
    Link *link = g_new0(Link, 1);
    link->flavour = flavour;
    link->connection = connection;
    if (flavour->greeting)
        link_exec(link, "%s", flavour->greeting);
    return link;
}

void link_close(Link *link)
{
    SQLEndTran(SQL_HANDLE_DBC, link->connection, SQL_ROLLBACK);
    SQLDisconnect(link->connection);
    SQLFreeHandle(SQL_HANDLE_DBC, link->connection);
    g_free(link->problem);
    g_free(link);
}

static char *read_value(SQLHSTMT statement, SQLUSMALLINT column, SQLSMALLINT type)
{
    gboolean binary = type == SQL_BINARY || type == SQL_VARBINARY || type == SQL_LONGVARBINARY;
    g_autoptr(GString) value = g_string_new(NULL);
    char part[8192];
    SQLLEN room = (SQLLEN)sizeof part - !binary, length = 0;
    do {
        SQLRETURN result =
            SQLGetData(statement, column, binary ? SQL_C_BINARY : SQL_C_CHAR, part, sizeof part, &length);
        if (result == SQL_NO_DATA)
            break;
        if (!SQL_SUCCEEDED(result))
            rig_fail("cannot read column %d: %s", column, diagnosis(SQL_HANDLE_STMT, statement));
        if (length == SQL_NULL_DATA)
            return g_strdup(LINK_NULL);
        g_string_append_len(value, part, length == SQL_NO_TOTAL ? room : MIN(length, room));
    } while (length == SQL_NO_TOTAL || length > room);
    return binary ? value_from_bytes(value->str, value->len) : value_canonical(value->str);
}

/* Frees the statement. NULL if it failed. */
static GPtrArray *collect(Link *link, SQLHSTMT statement, SQLRETURN result)
{
    g_autoptr(GPtrArray) rows = rows_new();
    SQLSMALLINT columns = 0;
    if (SQL_SUCCEEDED(result))
        SQLNumResultCols(statement, &columns);
    g_autofree SQLSMALLINT *types = g_new0(SQLSMALLINT, columns + 1);
    while (columns > 0 && SQL_SUCCEEDED(result = SQLFetch(statement))) {
        /* Once only: PostgreSQL's driver reads every row to describe a column. */
        for (int i = 0; !rows->len && i < columns; i++)
            SQLDescribeCol(statement, i + 1, NULL, 0, NULL, &types[i], NULL, NULL, NULL);
        GStrv row = g_new0(char *, columns + 1);
        g_ptr_array_add(rows, row);
        for (int i = 0; i < columns; i++)
            row[i] = read_value(statement, i + 1, types[i]);
    }
    gboolean worked = SQL_SUCCEEDED(result) || result == SQL_NO_DATA;
    g_free(link->problem);
    link->problem = worked ? NULL : diagnosis(SQL_HANDLE_STMT, statement);
    SQLFreeHandle(SQL_HANDLE_STMT, statement);
    return worked ? g_steal_pointer(&rows) : NULL;
}

static SQLHSTMT new_statement(Link *link)
{
    SQLHSTMT statement = NULL;
    SQLAllocHandle(SQL_HANDLE_STMT, link->connection, &statement);
    return statement;
}

static GPtrArray *attempt(Link *link, const char *sql)
{
    g_autofree char *spelt = flavour_spell(link->flavour, sql);
    SQLHSTMT statement = new_statement(link);
    return collect(link, statement, SQLExecDirect(statement, (SQLCHAR *)spelt, SQL_NTS));
}

static GPtrArray *demand(Link *link, const char *sql)
{
    GPtrArray *rows = attempt(link, sql);
    if (!rows)
        rig_fail("%s\nin the test's own statement: %.2000s", link->problem, sql);
    return rows;
}

void link_exec(Link *link, const char *format, ...)
{
    RIG_FORMAT(sql, format);
    g_ptr_array_unref(demand(link, sql));
}

gboolean link_try(Link *link, const char *format, ...)
{
    RIG_FORMAT(sql, format);
    g_autoptr(GPtrArray) rows = attempt(link, sql);
    return rows != NULL;
}

const char *link_problem(const Link *link)
{
    return link->problem;
}

GPtrArray *link_rows(Link *link, const char *format, ...)
{
    RIG_FORMAT(sql, format);
    return demand(link, sql);
}

char *link_text(Link *link, const char *format, ...)
{
    RIG_FORMAT(sql, format);
    g_autoptr(GPtrArray) rows = demand(link, sql);
    return rows_text(rows, FALSE);
}

gint64 link_number(Link *link, const char *format, ...)
{
    RIG_FORMAT(sql, format);
    g_autofree char *text = link_text(link, "%s", sql);
    gint64 number = 0;
    if (!g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &number, NULL))
        rig_fail("\"%s\" is no whole number: %s", text, sql);
    return number;
}

void link_expect(Link *link, const char *query, const char *wanted)
{
    g_autofree char *found = link_text(link, "%s", query);
    if (!g_str_equal(found, wanted))
        rig_fail("%s\ngives:\n%.4000s\nand should give:\n%.4000s", query, found, wanted);
}

static void append_row(const Flavour *flavour, GString *sql, GStrv row)
{
    for (size_t i = 0; row[i]; i++) {
        g_autofree char *literal =
            g_str_equal(row[i], LINK_NULL) ? g_strdup("NULL") : flavour_literal(flavour, row[i]);
        g_string_append_printf(sql, "%s%s", i ? ", " : "(", literal);
    }
    g_string_append_c(sql, ')');
}

void link_insert(Link *link, const char *table, const GPtrArray *rows)
{
    for (guint first = 0; first < rows->len; first += link->flavour->rows_per_insert) {
        g_autoptr(GString) values = g_string_new(NULL);
        for (guint i = first; i < MIN(rows->len, first + link->flavour->rows_per_insert); i++) {
            g_string_append(values, i > first ? ", " : "");
            append_row(link->flavour, values, rows->pdata[i]);
        }
        link_exec(link, "INSERT INTO %s VALUES %s", table, values->str);
    }
}

gboolean link_has_table(Link *link, const char *table)
{
    return link_try(link, "SELECT 1 FROM %s WHERE 1 = 0", table);
}

GStrv link_tables(Link *link)
{
    enum { TABLE_NAME = 2 };
    SQLHSTMT statement = new_statement(link);
    g_autoptr(GPtrArray) rows = collect(
        link, statement, SQLTables(statement, NULL, 0, NULL, 0, NULL, 0, (SQLCHAR *)"TABLE,VIEW", SQL_NTS));
    if (!rows)
        rig_fail("cannot list the tables: %s", link->problem);
    GStrv names = g_new0(char *, rows->len + 1);
    for (guint i = 0; i < rows->len; i++)
        names[i] = g_strdup(((GStrv)rows->pdata[i])[TABLE_NAME]);
    return names;
}

static char *quoted(const char *name)
{
    g_autofree char *doubled = rig_replace(name, "\"", "\"\"");
    return g_strdup_printf("\"%s\"", doubled);
}

GStrv link_user_tables(Link *link)
{
    if (!link->flavour->user_tables) {
        GStrv names = link_tables(link);
        for (GStrv name = names; *name; name++) {
            g_autofree char *bare = *name;
            *name = quoted(bare);
        }
        return names;
    }
    g_autoptr(GPtrArray) rows = link_rows(link, "%s ORDER BY 1, 2", link->flavour->user_tables);
    GStrv names = g_new0(char *, rows->len + 1);
    for (guint i = 0; i < rows->len; i++) {
        GStrv row = rows->pdata[i];
        g_autofree char *schema = quoted(row[0]), *table = quoted(row[1]);
        names[i] = g_strjoin(".", schema, table, NULL);
    }
    return names;
}

GStrv link_tables_holding(Link *link, const char *text)
{
    g_auto(GStrv) tables = link_user_tables(link);
    g_autoptr(GStrvBuilder) holders = g_strv_builder_new();
    for (GStrv table = tables; *table; table++) {
        g_autofree char *dump = link_dump(link, *table);
        if (text_holds_in_any_spelling(dump, text))
            g_strv_builder_add(holders, *table);
    }
    return g_strv_builder_end(holders);
}

void link_drop_tables(Link *link, GStrv names)
{
    /* What a view or a foreign key depends on can only go in the second round. */
    for (int round = 0; round < 2; round++)
        for (GStrv name = names; *name; name++)
            if (!link_try(link, "DROP TABLE \"%s\"", *name))
                link_try(link, "DROP VIEW \"%s\"", *name);
}

char *link_dump(Link *link, const char *table)
{
    g_autoptr(GPtrArray) rows =
        link_has_table(link, table) ? link_rows(link, "SELECT * FROM %s", table) : rows_new();
    return rows_text(rows, TRUE);
}

void link_begin(Link *link)
{
    if (!SQL_SUCCEEDED(SQLSetConnectAttr(link->connection, SQL_ATTR_AUTOCOMMIT, SQL_AUTOCOMMIT_OFF, 0)))
        rig_fail("cannot begin: %s", diagnosis(SQL_HANDLE_DBC, link->connection));
}

static void end_transaction(Link *link, SQLSMALLINT how)
{
    if (!SQL_SUCCEEDED(SQLEndTran(SQL_HANDLE_DBC, link->connection, how)))
        rig_fail("cannot end the transaction: %s", diagnosis(SQL_HANDLE_DBC, link->connection));
    SQLSetConnectAttr(link->connection, SQL_ATTR_AUTOCOMMIT, (SQLPOINTER)SQL_AUTOCOMMIT_ON, 0);
}

void link_commit(Link *link)
{
    end_transaction(link, SQL_COMMIT);
}

void link_rollback(Link *link)
{
    end_transaction(link, SQL_ROLLBACK);
}
