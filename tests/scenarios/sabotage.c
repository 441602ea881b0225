#include "scenarios/sabotage.h"

#include <string.h>

Outcome *sabotage(const char *command, const char *how, int statement)
{
    g_autofree char *plan = statement ? g_strdup_printf("%s %d", how, statement) : g_strdup(how);
    project_setenv(project, "LD_PRELOAD", SABOTEUR);
    project_setenv(project, "SABOTAGE", plan);
    project_setenv(project, "ASAN_OPTIONS",
                   "verify_asan_link_order=0:exitcode=" G_STRINGIFY(SANITIZER_STATUS));
    g_autoptr(Outcome) outcome = project_run(project, "%s", command);
    project_setenv(project, "LD_PRELOAD", NULL);
    rig_set_place("%s with statement %d:\n%s", command, statement, outcome->err);
    return strstr(outcome->err, "sabotaged: ") ? g_steal_pointer(&outcome) : NULL;
}
