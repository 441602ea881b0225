/* What a job's options cost, beside a job that only tracks. */
#include "bench/products.h"
#include "bench/timing.h"

typedef struct {
    const char *label, *source, *rest, *counted_as;
} JobKind;

/* The price and the time are what changes. */
static const JobKind kinds[] = {
    {"track", "", "", "changed"},
    {"after_load: delete", "after_load: delete", "", "changed"},
    {"sequence", "sequence: modified", "", "changed"},
    {"overwrite", "", "overwrite: price", "overwritten"},
    {"overwrite_current", "", "overwrite_current: price", "overwritten"},
    {"track and overwrite at once", "", "overwrite: modified", "changed"},
    {"latest", "", "latest: {price_now: price}", "changed"},
    {"track: []", "", "track: []", "overwritten"},
};

BENCHMARK(kinds, "the 5% workload with each of several options, into a table that scdd made")
{
    const Workload workload = {.changed_one_in = 20, .new_percent = 1};
    for (const JobKind *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++) {
        g_auto(Timing) timing = {0};
        products_reset(bench->database);
        project_write(
            bench->project,
            "jobs: {j: {source: {table: stg, changed_at: modified, %s}, target: dim, key: product_id, %s}}",
            kind->source, kind->rest);
        stage_turn(bench->database, bench->keys, &workload, 0);
        project_expect(bench->project, 0, "run j");
        analyze(bench->database, "dim");
        for (int turn = 1; turn <= bench->turns; turn++) {
            stage_turn(bench->database, bench->keys, &workload, turn);
            time_scdd(bench, &timing, kind->counted_as, bench->keys / workload.changed_one_in);
        }
        report(bench, kind->label, &timing);
    }
}
