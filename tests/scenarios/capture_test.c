/* A real change feed: PostgreSQL's logical decoding through wal2json. An update leaves out a large value that
 * did not change. */
#include "support/project.h"

static const char job[] =
    "jobs:\n"
    "  article:\n"
    "    source:\n"
    "      query: |\n"
    "        SELECT CAST(COALESCE(row ->> 'id', change #>> '{identity,0,value}') AS int) AS id, row ->> "
    "'title' AS title,\n"
    "               CASE WHEN row -> 'body' IS NULL THEN '(unchanged)' ELSE row ->> 'body' END AS body,\n"
    "               change ->> 'action' AS action, change ->> 'timestamp' AS committed, position\n"
    "        FROM captured, LATERAL (SELECT jsonb_object_agg(c ->> 'name', c -> 'value') AS row\n"
    "                                FROM jsonb_array_elements(change -> 'columns') c) columns\n"
    "      changed_at: committed\n"
    "      order_by: position\n"
    "      deleted_when: {column: action, in: [D]}\n"
    "      unchanged_when: {in: [(unchanged)], columns: [body]}\n"
    "    target: dim\n"
    "    key: id\n";

static void capture(Link *link)
{
    link_exec(link,
              "INSERT INTO captured SELECT lsn - '0/0', CAST(data AS jsonb) FROM "
              "pg_logical_slot_get_changes('feed', "
              "NULL, NULL, 'format-version', '2', 'include-timestamp', '1', 'include-transaction', '0', "
              "'add-tables', 'public.article')");
}

static void history_matches_what_happened_in_the_source(G_GNUC_UNUSED void **state)
{
    static const char *const changes[] = {
        "INSERT INTO article VALUES (1, 'Oaks', repeat('acorn ', 5000)), (2, 'Elms', 'short')",
        "UPDATE article SET title = 'On oaks' WHERE id = 1",
        "UPDATE article SET body = NULL WHERE id = 2",
        "UPDATE article SET body = repeat('leaf ', 5000) WHERE id = 1",
        "UPDATE article SET title = 'Oak' WHERE id = 1",
        "DELETE FROM article WHERE id = 2"};
    g_autoptr(Database) database = database_start_with(
        "postgres",
        &(DatabaseOptions){.settings = (const char *[]){"-c", "wal_level=logical", "-c", "max_wal_senders=2",
                                                        "-c", "synchronous_commit=on", NULL}});
    Link *link = database->link;
    g_autoptr(Project) project = project_new(database->odbc);
    project_write(project, "%s", job);
    link_exec(link, "CREATE TABLE article (id int PRIMARY KEY, title text, body text)");
    link_exec(link, "ALTER TABLE article ALTER body SET STORAGE EXTERNAL");
    link_exec(link, "CREATE TABLE captured (position numeric, change jsonb)");
    link_exec(link, "CREATE TABLE seen (at timestamptz, id int, title text, body text)");
    link_exec(link, "SELECT pg_create_logical_replication_slot('feed', 'wal2json')");
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        link_exec(link, "%s", changes[i]);
        link_exec(link, "INSERT INTO seen SELECT now(), * FROM article");
        capture(link);
        if (i % 2)
            project_expect(project, 0, "run");
    }
    link_expect(link, "SELECT COUNT(*) FROM captured WHERE jsonb_array_length(change -> 'columns') = 2", "2");
    g_autofree char *happened = link_text(link, "SELECT at, id, title, md5(body) FROM seen ORDER BY 1, 2");
    link_expect(link,
                "SELECT at, id, title, md5(body) FROM (SELECT DISTINCT at FROM seen) times JOIN dim "
                "ON valid_from <= at AND (valid_to IS NULL OR at < valid_to) ORDER BY 1, 2",
                happened);
    link_expect(link, "SELECT id, COUNT(*), COUNT(valid_to) FROM dim GROUP BY id ORDER BY id",
                "1|4|3\n2|2|2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(history_matches_what_happened_in_the_source)};
    return rig_run_tests(tests, G_N_ELEMENTS(tests));
}
