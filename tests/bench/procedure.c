#include "bench/procedure.h"

#include "bench/products.h"

void procedure_prepare(const Database *database)
{
    link_exec(database->link, "CREATE TABLE sorted (sid bigint, " PRODUCT_TYPES ", row_type smallint)");
}

static void classify(const Database *database, const char *table, int least_row_type)
{
    empty_table(database, "sorted");
    link_exec(database->link,
              "INSERT INTO sorted SELECT * FROM (SELECT d.sid, s.*, CASE WHEN d.sid IS NULL THEN 1 "
              "WHEN s.category_id <> d.category_id OR s.name <> d.name OR s.description <> d.description "
              "OR s.price <> d.price THEN 2 ELSE 0 END AS row_type "
              "FROM stg s LEFT JOIN %s d ON d.product_id = s.product_id AND d.is_current = 'T') joined "
              "WHERE row_type >= %d",
              table, least_row_type);
}

static void update_and_insert(const Database *database, const char *table)
{
    Link *link = database->link;
    link_begin(link);
    if (database_is_mysql_family(database))
        link_exec(link,
                  "UPDATE sorted w STRAIGHT_JOIN %s d ON d.sid = w.sid "
                  "SET d.valid_to = w.modified, d.is_current = 'F' WHERE w.row_type = 2",
                  table);
    else
        link_exec(link,
                  "UPDATE %s AS d SET valid_to = w.modified, is_current = 'F' "
                  "FROM sorted w WHERE w.row_type = 2 AND d.sid = w.sid",
                  table);
    link_exec(link,
              "INSERT INTO %s (" PRODUCT_COLUMNS ", valid_from, valid_to, is_current) "
              "SELECT " PRODUCT_COLUMNS ", modified, " OPEN_END ", 'T' FROM sorted WHERE row_type > 0",
              table);
    link_commit(link);
}

void time_procedure(const Database *database, const char *table, Timing *timing)
{
    gint64 started = g_get_monotonic_time();
    classify(database, table, 0);
    update_and_insert(database, table);
    time_since(timing, started);
}

void time_bare_writes(const Database *database, const char *table, Timing *timing)
{
    classify(database, table, 1);
    analyze(database, "sorted");
    gint64 started = g_get_monotonic_time();
    update_and_insert(database, table);
    time_since(timing, started);
}
