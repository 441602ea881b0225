/* Carries on from what a release stored. Each file in stored/ is a dump, one statement a line, of what that
 * release left after the steps in stored/README.md. */
#include "scenarios/fixture.h"

#include <string.h>

#define EXEC(...) link_exec(database->link, __VA_ARGS__)

static const char trees[] = "SELECT id, name, valid_from, valid_to FROM tree ORDER BY id, valid_from";

static void restore_format_1(void)
{
    g_autofree char *path =
        g_strdup_printf(PROJECT_DIR "/tests/scenarios/stored/format_1.%s.sql", database->flavour->name);
    g_autofree char *dump = rig_read_file(path),
                    *jobs = rig_read_file(PROJECT_DIR "/tests/scenarios/stored/jobs.yaml");
    g_auto(GStrv) statements = g_strsplit(g_strchomp(dump), "\n", 0);
    for (GStrv statement = statements; *statement; statement++)
        EXEC("%s", *statement);
    project_write(project, "%s", jobs);
}

static void records_rejects_and_pauses_are_read(G_GNUC_UNUSED void **state)
{
    restore_format_1();
    project_expect(project, 0, "check");
    project_expect(project, 0, "verify");
    g_autoptr(Outcome) log = project_run(project, "log tree --json");
    assert_int_equal(json_array_size(log->lines), 2);
    assert_int_equal(outcome_number(log, 0, "late"), 1);
    g_autoptr(Outcome) rejects = project_run(project, "rejects tree --json");
    assert_string_equal(
        json_string_value(json_object_get(json_object_get(json_array_get(rejects->lines, 0), "row"), "name")),
        "box");
    g_autoptr(Outcome) run = project_run(project, "run shelf --skip-paused");
    assert_non_null(strstr(run->err, "paused"));
}

static void the_watermark_and_the_remembered_rows_still_count(G_GNUC_UNUSED void **state)
{
    restore_format_1();
    EXEC("INSERT INTO stg VALUES (2, 'ash', '2024-03-10', 7)");
    g_autoptr(Outcome) run = project_run(project, "run tree --json");
    assert_int_equal(outcome_number(run, 0, "read"), 3);
    link_expect(database->link, "SELECT name, valid_from FROM tree WHERE id = 2 ORDER BY valid_from",
                "oak|2024-03-01\nash|2024-03-10\noak|2024-03-20");
    link_expect(database->link, "SELECT COUNT(*) FROM scdd_rejects", "1");
}

static void the_loaded_dates_stay_loaded(G_GNUC_UNUSED void **state)
{
    restore_format_1();
    EXEC("INSERT INTO count_ VALUES (1, 30, '2024-03-03')");
    g_autoptr(Outcome) run = project_run(project, "run shelf");
    assert_null(strstr(run->err, "skipped"));
    link_expect(database->link, "SELECT id, items FROM shelf", "1|30");
}

static void its_runs_can_be_undone(G_GNUC_UNUSED void **state)
{
    restore_format_1();
    g_autofree char *loaded = link_text(database->link, "%s", trees);
    project_expect(project, 0, "undo tree");
    link_expect(database->link, trees, "1|oak|2024-03-01|2024-03-20\n1|elm|2024-03-20|~\n2|oak|2024-03-01|~");
    project_expect(project, 0, "undo tree");
    link_expect(database->link, trees, "");
    expect_count("run tree", "read", 7);
    link_expect(database->link, trees, loaded);
    project_expect(project, 0, "undo shelf");
    link_expect(database->link, "SELECT scd_id, id, items FROM shelf ORDER BY id", "1|1|10\n2|2|10");
}

static void its_undo_data_still_notices_an_edit(G_GNUC_UNUSED void **state)
{
    restore_format_1();
    EXEC("UPDATE tree SET name = 'yew' WHERE name = 'fir'");
    project_expect(project, 3, "undo tree");
}

static void an_erase_reaches_its_undo_data_and_rejects(G_GNUC_UNUSED void **state)
{
    restore_format_1();
    g_autofree char *file = rig_read_file(project->file),
                    *with_personal =
                        rig_replace(file, "    on_bad_row:", "    personal: name\n    on_bad_row:");
    rig_write_file(project->file, with_personal);
    project_expect(project, 0, "erase tree 1");
    project_expect(project, 0, "erase tree 4");
    static const char *const names[] = {"elm", "fir", "box"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(GStrv) tables = link_tables_holding(database->link, names[i]);
        assert_int_equal(g_strv_length(tables), 1);
        assert_non_null(strstr(tables[0], "stg"));
    }
    project_expect(project, 0, "undo tree");
    link_expect(database->link, trees, "1|~|2024-03-01|2024-03-20\n1|~|2024-03-20|~\n2|oak|2024-03-01|~");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {fixture_test(records_rejects_and_pauses_are_read),
                                       fixture_test(the_watermark_and_the_remembered_rows_still_count),
                                       fixture_test(the_loaded_dates_stay_loaded),
                                       fixture_test(its_runs_can_be_undone),
                                       fixture_test(an_erase_reaches_its_undo_data_and_rejects),
                                       fixture_test(its_undo_data_still_notices_an_edit)};
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
