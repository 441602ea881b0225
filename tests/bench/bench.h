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

typedef struct {
    const char *name;
    const char *summary;
    void (*measure)(Bench *);
} Benchmark;

void bench_register(const Benchmark *benchmark);

/* Heads the body of a benchmark, which gets `Bench *bench`. It may stand in any file of this folder. */
#define BENCHMARK(name, summary)                                                                             \
    static void benchmark_##name(Bench *bench);                                                              \
    __attribute__((constructor)) static void register_##name(void)                                           \
    {                                                                                                        \
        static const Benchmark benchmark = {#name, summary, benchmark_##name};                               \
        bench_register(&benchmark);                                                                          \
    }                                                                                                        \
    static void benchmark_##name(Bench *bench)
