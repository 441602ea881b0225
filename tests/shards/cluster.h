/* Three servers: a head, whose table `dim` is spread by its key over the tables `dim` of two shards. The
   head also has the staging table `stg`. docs/sharding.md describes the same set-ups. */
#pragma once

#include "support/database.h"

enum { SHARDS = 2 };

typedef struct {
    Database *head;
    Database *shards[SHARDS];
} Cluster;

/* On postgres through postgres_fdw, or on mariadb through Spider. */
Cluster cluster_start(const char *engine);

/* Starts what is down, and makes the tables anew. */
void cluster_reset(const Cluster *cluster);

/* Every shard's rows, as the shard itself shows them. */
char *cluster_dump(const Cluster *cluster);

void cluster_stop(Cluster *cluster);
