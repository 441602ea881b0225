/* The times that something took over several turns. */
#pragma once

#include "bench/bench.h"

enum { MOST_TURNS = 25 };

typedef struct {
    double seconds[MOST_TURNS];
    int count;
    long peak_kib;     /* of scdd */
    Outcome *last_run; /* of scdd; NULL for plain SQL */
} Timing;

void timing_clear(Timing *timing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Timing, timing_clear)

/* Times `scdd run j` from start to exit, and fails unless it gives this count. */
void time_scdd(const Bench *bench, Timing *timing, const char *count, gint64 wanted);

/* Likewise for any command, which must exit with this status. */
void time_command(const Bench *bench, Timing *timing, const char *command, int status);
void expect_count(const Timing *timing, const char *count, gint64 wanted);

void time_since(Timing *timing, gint64 started);
double median(const Timing *timing);

/* A line with the median and, for scdd, its peak memory and stages. */
void report(const Bench *bench, const char *label, const Timing *timing);

void report_ratio(const char *label, const Timing *numerator, const Timing *denominator);
