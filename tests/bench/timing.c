#include "bench/timing.h"

#include <stdio.h>
#include <stdlib.h>

void timing_clear(Timing *timing)
{
    g_clear_pointer(&timing->last_run, outcome_free);
}

void time_command(const Bench *bench, Timing *timing, const char *command, int status)
{
    timing_clear(timing);
    Outcome *outcome = timing->last_run = project_run(bench->project, "%s", command);
    outcome_expect(outcome, status);
    timing->seconds[timing->count++] = outcome->seconds;
    timing->peak_kib = MAX(timing->peak_kib, outcome->peak_kib);
}

void expect_count(const Timing *timing, const char *count, gint64 wanted)
{
    if (outcome_number(timing->last_run, 0, count) != wanted)
        rig_fail("scdd should count %" G_GINT64_FORMAT " as %s:\n%s", wanted, count, timing->last_run->out);
}

void time_scdd(const Bench *bench, Timing *timing, const char *count, gint64 wanted)
{
    time_command(bench, timing, "run j --json --verbose", 0);
    expect_count(timing, count, wanted);
}

void time_since(Timing *timing, gint64 started)
{
    timing->seconds[timing->count++] = (double)(g_get_monotonic_time() - started) / G_TIME_SPAN_SECOND;
}

static int descending(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left < right) - (left > right);
}

double median(const Timing *timing)
{
    Timing sorted = *timing;
    qsort(sorted.seconds, sorted.count, sizeof(double), descending);
    return (sorted.seconds[(sorted.count - 1) / 2] + sorted.seconds[sorted.count / 2]) / 2;
}

typedef struct {
    double seconds; /* first, so that `descending` sorts stages too */
    int statements;
    char name[64];
} Stage;

static Stage *stage_named(GArray *stages, const char *name)
{
    Stage fresh = {0};
    g_strlcpy(fresh.name, name, sizeof fresh.name);
    for (guint i = 0; i < stages->len; i++)
        if (g_str_equal(g_array_index(stages, Stage, i).name, fresh.name))
            return &g_array_index(stages, Stage, i);
    g_array_append_val(stages, fresh);
    return &g_array_index(stages, Stage, stages->len - 1);
}

/* Of the last turn, from the lines of --verbose. Stages under a fiftieth of the run are summed up. */
static void report_stages(const Outcome *run)
{
    g_autoptr(GRegex) line = g_regex_new("^ *([0-9.]+) s  (.+?)(?:  \\(.*)?$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GArray) stages = g_array_new(FALSE, FALSE, sizeof(Stage));
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(line, run->err, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        Stage *stage = stage_named(stages, parts[2]);
        stage->seconds += g_ascii_strtod(parts[1], NULL);
        stage->statements++;
    }
    if (stages->len == 0)
        rig_fail("scdd run --verbose timed no statement:\n%s", run->err);
    g_array_sort(stages, descending);
    double rest = run->seconds;
    for (guint i = 0; i < stages->len && g_array_index(stages, Stage, i).seconds >= run->seconds / 50; i++) {
        const Stage *stage = &g_array_index(stages, Stage, i);
        printf("      %8.3f s  %s (%d)\n", stage->seconds, stage->name, stage->statements);
        rest -= stage->seconds;
    }
    printf("      %8.3f s  all else\n", rest);
}

void report(const Bench *bench, const char *label, const Timing *timing)
{
    printf("  %-52s %8.3f s", label, median(timing));
    if (timing->last_run)
        printf("  %5.1f MiB", (double)timing->peak_kib / 1024);
    putchar('\n');
    if (timing->last_run && bench->stages)
        report_stages(timing->last_run);
}

void report_ratio(const char *label, const Timing *numerator, const Timing *denominator)
{
    printf("  %-52s %8.2f\n", label, median(numerator) / median(denominator));
}
