#include "scenarios/guest.h"

#include "support/rig.h"

static gboolean same_name(const char *sql, const char *name)
{
    g_autofree char *bare = rig_replace(sql, "\"", "");
    return g_ascii_strcasecmp(bare, name) == 0;
}

static gboolean is_used(const json_t *scenarios, const char *name)
{
    const char *key, *table;
    json_t *scenario, *columns;
    json_object_foreach ((json_t *)scenarios, key, scenario) {
        json_object_foreach (json_object_get(scenario, "tables"), table, columns)
            if (same_name(table, name))
                return TRUE;
        if (same_name(scenario_target(scenario), name))
            return TRUE;
    }
    return g_ascii_strncasecmp(name, "scdd_", strlen("scdd_")) == 0;
}

GStrv guest_tables(Link *link, const json_t *scenarios)
{
    g_auto(GStrv) tables = link_tables(link);
    g_autoptr(GStrvBuilder) used = g_strv_builder_new();
    for (GStrv name = tables; *name; name++)
        if (is_used(scenarios, *name))
            g_strv_builder_add(used, *name);
    return g_strv_builder_end(used);
}

void guest_clean_up(Link *link, const json_t *scenarios)
{
    g_auto(GStrv) tables = guest_tables(link, scenarios);
    link_drop_tables(link, tables);
}
