#include "bench/timing.h"

#include <stdio.h>

static GSList *benchmarks;

static int by_name(gconstpointer one, gconstpointer other)
{
    return strcmp(((const Benchmark *)one)->name, ((const Benchmark *)other)->name);
}

void bench_register(const Benchmark *benchmark)
{
    benchmarks = g_slist_insert_sorted(benchmarks, (gpointer)benchmark, by_name);
}

static char *describe_benchmarks(void)
{
    GString *text = g_string_new("Benchmarks:\n");
    for (const GSList *item = benchmarks; item; item = item->next) {
        const Benchmark *benchmark = item->data;
        g_string_append_printf(text, "  %-10s %s\n", benchmark->name, benchmark->summary);
    }
    g_string_append(
        text,
        "  all        all of those\n  service    the service's delay and memory; it has its own options");
    return g_string_free(text, FALSE);
}

static void choose(GPtrArray *chosen, const char *name)
{
    guint before = chosen->len;
    for (const GSList *item = benchmarks; item; item = item->next)
        if (g_str_equal(name, "all") || g_str_equal(name, ((const Benchmark *)item->data)->name))
            g_ptr_array_add(chosen, item->data);
    if (chosen->len == before)
        rig_quit("there is no benchmark \"%s\"; see --help", name);
}

static void measure_on(const char *engine, const GPtrArray *chosen, Bench bench)
{
    g_autoptr(Database) database = database_start_with(engine, &(DatabaseOptions){.production = TRUE});
    g_autoptr(Project) project = project_new(database->odbc);
    bench.database = database;
    bench.project = project;
    g_autofree char *version =
        link_text(database->link, "SELECT %sversion()", database->server ? "" : "sqlite_");
    for (guint i = 0; i < chosen->len; i++) {
        const Benchmark *benchmark = chosen->pdata[i];
        printf("\n%s on %s (%.*s), median of %d\n", benchmark->name, engine,
               (int)MIN(24, strcspn(version, "(+")), version, bench.turns);
        benchmark->measure(&bench);
    }
}

int main(int argc, char **argv)
{
    Bench bench = {.keys = 1000000, .turns = 3};
    g_auto(GStrv) engines = NULL;
    g_autofree char *workload = NULL;
    gboolean brief = FALSE;
    const GOptionEntry entries[] = {
        {"engine", 0, 0, G_OPTION_ARG_STRING_ARRAY, &engines,
         "sqlite, mariadb, mysql or postgres; may be repeated (default: all that are installed)", "NAME"},
        {"keys", 0, 0, G_OPTION_ARG_INT64, &bench.keys, "The size that the others follow (default 1000000)",
         "N"},
        {"workload", 0, 0, G_OPTION_ARG_STRING, &workload,
         "For procedure and apply: 5%, shuffled, 0.1%, delta, snapshot, mixed, feed, first, remote, or all, "
         "in "
         "which every key changes (default: each but the last)",
         "NAME"},
        {"turns", 0, 0, G_OPTION_ARG_INT, &bench.turns, "How many times each is measured (default 3)", "N"},
        {"brief", 0, 0, G_OPTION_ARG_NONE, &brief, "Leave out the time by stage", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("[BENCHMARK...]");
    g_autofree char *summary = describe_benchmarks();
    g_option_context_set_summary(context, summary);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        rig_quit("%s", error->message);
    if (bench.keys < 1000 || bench.keys % 1000 != 0 || bench.turns < 1 || bench.turns > MOST_TURNS)
        rig_quit("--keys is a multiple of 1000, and --turns is from 1 to %d", MOST_TURNS);
    bench.workload = workload;
    bench.stages = !brief;

    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (int i = 1; i < argc; i++)
        choose(chosen, argv[i]);
    if (argc == 1)
        choose(chosen, "procedure");
    if (!engines)
        engines = g_strsplit(
            database_has_mysql() ? "mariadb mysql postgres sqlite" : "mariadb postgres sqlite", " ", 0);
    setlinebuf(stdout);
    process_deadline_seconds = 3600;
    for (GStrv engine = engines; *engine; engine++)
        measure_on(*engine, chosen, bench);
    return 0;
}
