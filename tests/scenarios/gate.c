#include "scenarios/gate.h"

Link *gate_close_on_insert(const Database *database, const char *table)
{
    Link *gate = database_connect(database);
    link_exec(gate, "CREATE TABLE gate (n int)");
    link_exec(gate, "INSERT INTO gate VALUES (0)");
    const char *action = "UPDATE gate SET n = n + 1";
    if (database_is(database, "postgres")) {
        link_exec(gate,
                  "CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN %s; RETURN NULL; END'",
                  action);
        action = "EXECUTE FUNCTION pass()";
    }
    link_exec(gate, "CREATE TRIGGER at_gate AFTER INSERT ON %s FOR EACH ROW %s", table, action);
    link_begin(gate);
    link_exec(gate, "UPDATE gate SET n = 1");
    return gate;
}

Link *gate_close_on_read(const Database *database)
{
    Link *gate = database_connect(database);
    link_exec(gate, "SELECT %s",
              database_is(database, "postgres") ? "pg_advisory_lock(7)" : "GET_LOCK('gate', 100)");
    return gate;
}

const char *gate_condition(const Database *database)
{
    return database_is(database, "postgres") ? "pg_advisory_xact_lock_shared(7) IS NOT NULL"
                                             : "GET_LOCK('gate', 100) = 1";
}

static gboolean somebody_waits(const Database *database)
{
    Link *link = database->link;
    if (database_is(database, "postgres"))
        return link_number(link, "SELECT count(*) FROM pg_locks WHERE NOT granted") > 0;
    /* information_schema.innodb_trx is a cache that never refreshes while it is polled. */
    g_autofree char *row_waits = link_text(link, "SHOW GLOBAL STATUS LIKE 'Innodb_row_lock_current_waits'");
    return !g_str_has_suffix(row_waits, "|0")
        || link_number(link, "SELECT count(*) FROM information_schema.processlist WHERE state = 'User lock'")
        > 0;
}

void gate_await(const Database *database, const Process *process)
{
    rig_wait_until(somebody_waits(database) || process_has_ended(process));
    if (process_has_ended(process))
        rig_fail("scdd ended before it came to the gate:\n%s", rig_read_file(process->err_path));
}

void gate_open(Link *gate)
{
    link_close(gate);
}
