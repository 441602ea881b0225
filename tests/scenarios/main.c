/* Plays the scenarios in cases/ as cmocka tests, on one engine and with one way to apply. */
#include "scenarios/guest.h"
#include "scenarios/play.h"
#include "support/database.h"

#include <stdio.h>

static char *engine, *apply, *only, *odbc;
static gboolean list;
static int sample;
static json_t *chosen;
static Database *database; /* NULL in a user's database */
static Link *guest;

static void parse_options(int argc, char **argv)
{
    const GOptionEntry entries[] = {
        {"engine", 0, 0, G_OPTION_ARG_FILENAME, &engine,
         "sqlite (default), mariadb, mysql, postgres or virtuoso; with --odbc also sqlserver, oracle, "
         "snowflake or ansi (default)",
         "NAME"},
        {"apply", 0, 0, G_OPTION_ARG_FILENAME, &apply, "update_insert (default), merge or rebuild", "WAY"},
        {"only", 0, 0, G_OPTION_ARG_FILENAME, &only, "The scenarios whose FILE/NAME matches", "REGEX"},
        {"odbc", 0, 0, G_OPTION_ARG_FILENAME, &odbc,
         "Play in this database; @FILE reads the string from a file", "STRING"},
        {"sample", 0, 0, G_OPTION_ARG_INT, &sample, "Play only every Nth, unless SCDD_TEST_ALL is set", "N"},
        {"list", 0, 0, G_OPTION_ARG_NONE, &list, "Print the scenarios' names, and play none", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        rig_quit("%s", error->message);
    if (argc > 1)
        rig_quit("%s is no option; see --help", argv[1]);
    if (odbc && *odbc == '@') {
        g_autofree char *reference = odbc;
        odbc = g_strstrip(rig_read_file(reference + 1));
    }
    engine = engine ? engine : odbc ? "ansi" : "sqlite";
    apply = apply ? apply : "update_insert";
    if (!words_hold("update_insert merge rebuild", apply))
        rig_quit("--apply is update_insert, merge or rebuild");
}

static void choose_scenarios(void)
{
    g_autoptr(json_t) all = scenarios_load(PROJECT_DIR "/tests/scenarios");
    chosen = json_object();
    const char *name;
    json_t *scenario;
    int position = 0;
    json_object_foreach (all, name, scenario) {
        if (only && !g_regex_match_simple(only, name, 0, 0))
            continue;
        const char *obstacle = scenario_obstacle(scenario, engine, apply, odbc != NULL);
        if (!obstacle && !only && !odbc && !rig_tests_all())
            obstacle = text_at(scenario, "slow");
        if (!obstacle && !only && !odbc && position++ % (rig_tests_all() ? 1 : MAX(sample, 1)))
            continue;
        if (obstacle)
            printf("left out: %s (%s)\n", name, obstacle);
        else
            json_object_set(chosen, name, scenario);
    }
    if (json_object_size(chosen) == 0)
        rig_quit("no scenario is left to play");
}

static void enter_users_database(void)
{
    g_autofree char *problem = NULL;
    if (!(guest = link_connect(flavour_named(engine), odbc, &problem)))
        rig_quit("cannot connect: %s", problem);
    g_auto(GStrv) taken = guest_tables(guest, chosen);
    g_autofree char *names = g_strjoinv(", ", taken);
    if (*taken)
        rig_quit("the scenarios make and drop tables with names that this database already has: %s\n"
                 "Nothing was changed. Give them an empty database or schema.",
                 names);
}

static void play(void **state)
{
    if (database)
        database_reset(database);
    scenario_play(
        *state, &(Stage){engine, apply, database ? database->odbc : odbc, database ? database->link : guest});
}

static int clean_up(G_GNUC_UNUSED void **state)
{
    if (guest)
        guest_clean_up(guest, chosen);
    return 0;
}

int main(int argc, char **argv)
{
    parse_options(argc, argv);
    choose_scenarios();
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    const char *name;
    json_t *scenario;
    json_object_foreach (chosen, name, scenario) {
        struct CMUnitTest test = {name, play, NULL, clean_up, scenario};
        g_array_append_val(tests, test);
        if (list)
            puts(name);
    }
    if (list)
        return 0;
    if (odbc)
        enter_users_database();
    else
        database = database_start(engine);
    int status = rig_run_tests((struct CMUnitTest *)tests->data, tests->len);
    g_clear_pointer(&database, database_free);
    g_clear_pointer(&guest, link_close);
    return status;
}
