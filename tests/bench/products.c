#include "bench/products.h"

#include <malloc.h>

#include "support/value.h"

void products_reset(Database *database)
{
    database_reset(database);
    if (database_is_mysql_family(database))
        link_exec(database->link, "SET sql_mode = concat(@@sql_mode, ',PIPES_AS_CONCAT')");
    link_exec(database->link, "CREATE TABLE stg (" PRODUCT_TYPES ")");
    link_exec(database->link, "CREATE TABLE thousand (n bigint)");
    g_autoptr(GPtrArray) rows = rows_new();
    for (int n = 0; n < 1000; n++) {
        g_autofree char *text = g_strdup_printf("%d", n);
        g_ptr_array_add(rows, g_strsplit(text, "|", 0));
    }
    link_insert(database->link, "thousand", rows);
    analyze(database, "thousand");
}

char *numbers(gint64 count)
{
    return g_strdup_printf(
        "(SELECT a.n * 1000000 + b.n * 1000 + c.n + 1 AS n FROM thousand a, thousand b, thousand c "
        "WHERE a.n * 1000000 < %1$" G_GINT64_FORMAT " AND b.n * 1000 < %1$" G_GINT64_FORMAT
        " AND a.n * 1000000 + b.n * 1000 + c.n < %1$" G_GINT64_FORMAT ") numbers",
        count);
}

char *day_of_2024(const Database *database, int day)
{
    g_autoptr(GDateTime) new_year = g_date_time_new_utc(2024, 1, 1, 0, 0, 0);
    g_autoptr(GDateTime) time = g_date_time_add_days(new_year, day);
    return g_date_time_format(time, database_is(database, "sqlite") ? "'%F %T'" : "TIMESTAMP '%F %T'");
}

const char *seconds_into_2024(const Database *database)
{
    if (database_is(database, "sqlite"))
        return "datetime('2024-01-01', '+' || n || ' seconds')";
    return database_is(database, "postgres") ? "TIMESTAMP '2024-01-01' + n * INTERVAL '1 second'"
                                             : "TIMESTAMP '2024-01-01 00:00:00' + INTERVAL n SECOND";
}

void stage_products(const Database *database, gint64 count, const char *key, const char *price,
                    const char *time, const char *rest)
{
    g_autofree char *from = numbers(count);
    link_exec(
        database->link,
        "INSERT INTO stg SELECT %1$s, (%1$s) %% 50, 'Product ' || (%1$s), "
        "'A description of the usual length: ' || ((%1$s) * 7919), (%1$s) %% 900 + %2$s, %3$s FROM %4$s %5$s",
        key, price, time, from, rest);
    analyze(database, "stg");
}

void stage_turn(const Database *database, gint64 keys, const Workload *workload, int turn)
{
    gint64 added = keys * workload->new_percent / 100;
    g_autofree char *changed = g_strdup_printf("n %% %" G_GINT64_FORMAT " = 0 AND n <= %" G_GINT64_FORMAT,
                                               workload->changed_one_in, keys);
    g_autofree char *start = day_of_2024(database, 1);
    g_autofree char *rest =
        g_strdup_printf("WHERE %s ORDER BY %s", workload->only_changes ? changed : "1 = 1",
                        workload->shuffled ? "n * 2654435761 % 4294967291" : "n");
    empty_table(database, "stg");
    for (int row = 0; row <= workload->more_rows; row++) {
        int day = 1 + turn * (1 + workload->more_rows) + row;
        g_autofree char *today = day_of_2024(database, day);
        g_autofree char *price = g_strdup_printf("CASE WHEN %s THEN %d ELSE 1 END", changed, day);
        g_autofree char *time = g_strdup_printf("CASE WHEN %s THEN %s ELSE %s END", changed, today, start);
        stage_products(database, keys + added * turn, "n", price, time, rest);
        if (workload->overwrites)
            link_exec(database->link,
                      "UPDATE stg SET name = name || '%.*s', modified = %s "
                      "WHERE product_id %% 100 = 1 AND product_id <= %" G_GINT64_FORMAT,
                      turn, "+++++++++++++++++++++++++", today, keys);
    }
    if (workload->snapshot)
        link_exec(database->link,
                  "DELETE FROM stg WHERE product_id %% 200 BETWEEN 1 AND %d AND product_id %% 20 > 0", turn);
    if (workload->snapshot || workload->overwrites)
        analyze(database, "stg");
}

void make_dimension(const Database *database, const char *table, gint64 keys)
{
    Link *link = database->link;
    g_autofree char *start = day_of_2024(database, 1);
    g_autofree char *earlier = day_of_2024(database, 0);
    stage_turn(database, keys, &(Workload){.changed_one_in = 1}, 0);
    link_exec(link,
              "CREATE TABLE %s (sid $identity, " PRODUCT_TYPES
              ", valid_from $second, valid_to $second, is_current char(1))",
              table);
    link_exec(link,
              "INSERT INTO %1$s (" PRODUCT_COLUMNS ", valid_from, valid_to, is_current) "
              "SELECT product_id, category_id, name, description, price - 1, %2$s, %2$s, %3$s, 'F' FROM stg",
              table, earlier, start);
    link_exec(link,
              "INSERT INTO %s (" PRODUCT_COLUMNS ", valid_from, valid_to, is_current) "
              "SELECT stg.*, modified, " OPEN_END ", 'T' FROM stg",
              table);
    link_exec(link, "CREATE INDEX %1$s_by_key ON %1$s (product_id, is_current)", table);
    analyze(database, table);
}

void write_job(const Bench *bench, const char *table, const char *source, const char *rest)
{
    project_write(bench->project,
                  "  far: {odbc: '%s'}\n"
                  "jobs:\n  j:\n    {connection: dw, source: %s, key: product_id, carry: modified,\n"
                  "     target: {table: %s, surrogate_key: sid, valid_to: {open: 2050-12-31},\n"
                  "              current_flag: {column: is_current, current: T, expired: F}}, %s}",
                  bench->database->odbc, source, table, rest);
}

void write_plain_job(const Bench *bench)
{
    project_write(bench->project,
                  "jobs: {j: {source: {table: stg, changed_at: modified}, target: dim, key: product_id}}");
}

void empty_table(const Database *database, const char *table)
{
    link_exec(database->link, "%s %s", database_is(database, "sqlite") ? "DELETE FROM" : "TRUNCATE TABLE",
              table);
}

void analyze(const Database *database, const char *table)
{
    const char *command = database_is(database, "postgres") ? "VACUUM ANALYZE"
        : database_is(database, "sqlite")                   ? "ANALYZE"
                                                            : "ANALYZE TABLE";
    link_exec(database->link, "%s %s", command, table);
}

/* Sums that tie each value to its key and its interval. */
static char *summary(const Database *database, const char *table)
{
    gboolean times_are_text = database_is(database, "sqlite");
    g_autoptr(GPtrArray) rows = link_rows(
        database->link,
        "SELECT %s, is_current, count(*), sum(product_id), sum((product_id %% 1009) * (price + category_id + "
        "length(name) + length(description))) FROM %s GROUP BY 1, 2, 3",
        times_are_text ? "datetime(valid_from), datetime(valid_to)" : "valid_from, valid_to", table);
    return rows_text(rows, TRUE);
}

static void compare_histories(const Database *database, const char *table, const char *other)
{
    g_autofree char *ours = summary(database, table);
    g_autofree char *theirs = summary(database, other);
    if (!g_str_equal(ours, theirs))
        rig_fail("%s and %s differ:\n%s\nagainst:\n%s", table, other, ours, theirs);
}

void expect_same_history(const Database *database, const char *table, const char *other)
{
    compare_histories(database, table, other);
    /* A child's peak memory starts at what its parent holds when it forks. */
    malloc_trim(0);
}
