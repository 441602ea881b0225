#include "shards/cluster.h"

#define COLUMNS "id int NOT NULL, city varchar(40), valid_from $time, valid_to $time, is_current $boolean"
#define SPIDER_TABLE                                                                                         \
    "CREATE TABLE dim (scd_id bigint NOT NULL AUTO_INCREMENT, " COLUMNS ", PRIMARY KEY (scd_id, id), "       \
    "KEY (id, valid_from))"

Cluster cluster_start(const char *engine)
{
    const char *spider[] = {"--plugin-load-add=ha_spider", NULL};
    DatabaseOptions options = {.settings = g_str_equal(engine, "mariadb") ? spider : NULL};
    Cluster cluster = {.head = database_start_with(engine, &options)};
    for (int i = 0; i < SHARDS; i++)
        cluster.shards[i] = database_start(engine);
    return cluster;
}

static void join_by_foreign_tables(const Cluster *cluster)
{
    Link *head = cluster->head->link;
    link_exec(head, "CREATE EXTENSION postgres_fdw");
    link_exec(head, "CREATE TABLE dim (scd_id bigserial, " COLUMNS ") PARTITION BY HASH (id)");
    link_exec(head, "CREATE INDEX ON dim (id, valid_from)");
    for (int i = 0; i < SHARDS; i++) {
        link_exec(cluster->shards[i]->link, "CREATE TABLE dim (scd_id bigint PRIMARY KEY, " COLUMNS ")");
        link_exec(cluster->shards[i]->link, "CREATE INDEX ON dim (id, valid_from)");
        link_exec(head,
                  "CREATE SERVER shard%d FOREIGN DATA WRAPPER postgres_fdw "
                  "OPTIONS (host '127.0.0.1', port '%d', dbname 'dw')",
                  i, cluster->shards[i]->port);
        link_exec(head, "CREATE USER MAPPING FOR CURRENT_USER SERVER shard%d OPTIONS (user 'postgres')", i);
        link_exec(head,
                  "CREATE FOREIGN TABLE dim_%d PARTITION OF dim FOR VALUES WITH (MODULUS %d, REMAINDER %d) "
                  "SERVER shard%d OPTIONS (table_name 'dim')",
                  i, SHARDS, i, i);
    }
}

static void join_by_spider(const Cluster *cluster)
{
    Link *head = cluster->head->link;
    link_exec(head, "SET GLOBAL spider_internal_xa = ON");
    for (int i = 0; i < SHARDS; i++) {
        link_exec(cluster->shards[i]->link, SPIDER_TABLE);
        /* Spider tells the members of a transaction apart by their host's name alone. Both spell 127.0.0.1.
         */
        link_exec(head,
                  "CREATE OR REPLACE SERVER shard%d FOREIGN DATA WRAPPER mysql "
                  "OPTIONS (HOST '%s', PORT %d, DATABASE 'dw', USER 'root')",
                  i, i ? "127.0.1" : "127.0.0.1", cluster->shards[i]->port);
    }
    link_exec(head,
              SPIDER_TABLE " ENGINE=Spider COMMENT='wrapper \"mysql\", table \"dim\"' PARTITION BY HASH (id) "
                           "(PARTITION p0 COMMENT='srv \"shard0\"', PARTITION p1 COMMENT='srv \"shard1\"')");
}

void cluster_reset(const Cluster *cluster)
{
    for (int i = 0; i < SHARDS; i++)
        database_reset(cluster->shards[i]);
    database_reset(cluster->head);
    link_exec(cluster->head->link, "CREATE TABLE stg (id int, city varchar(40), changed $time)");
    (database_is(cluster->head, "postgres") ? join_by_foreign_tables : join_by_spider)(cluster);
}

char *cluster_dump(const Cluster *cluster)
{
    GString *dump = g_string_new(NULL);
    for (int i = 0; i < SHARDS; i++) {
        g_autofree char *rows = link_dump(cluster->shards[i]->link, "dim");
        g_string_append_printf(dump, "shard %d:\n%s\n", i, rows);
    }
    return g_string_free(dump, FALSE);
}

void cluster_stop(Cluster *cluster)
{
    g_clear_pointer(&cluster->head, database_free);
    for (int i = 0; i < SHARDS; i++)
        g_clear_pointer(&cluster->shards[i], database_free);
}
