/* The load benchmarks. Each prints its lines for one engine, in an emptied database. */
#pragma once

#include "support/project.h"

typedef struct {
    Database *database;
    Project *project;
    gint64 keys;          /* the size that the others are fractions or multiples of */
    int turns;            /* a time is the median of this many */
    const char *workload; /* only this one, or NULL */
    gboolean stages;      /* print where scdd's time goes */
} Bench;

/* One staged row a key: changes.c. */
void bench_procedure(Bench *bench);
void bench_apply(Bench *bench);
void bench_small(Bench *bench);
void bench_dimension(Bench *bench);
void bench_keys(Bench *bench);
void bench_versions(Bench *bench);

/* Empty targets: first_loads.c. */
void bench_first(Bench *bench);
void bench_timeline(Bench *bench);
void bench_columns(Bench *bench);
void bench_remote(Bench *bench);
