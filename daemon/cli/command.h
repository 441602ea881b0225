/* What every command is given, and the list of commands. */
#pragma once

#include "config/config.h"
#include "session/session.h"

typedef struct {
    const char *config_path; /* of -c, or NULL */
    gboolean json;
    GStrv words;    /* what followed the command, less its options; never NULL */
    Config *config; /* loaded, unless the command loads its own */
} Invocation;

typedef struct {
    const char *name;
    const char *usage;           /* "[JOB...]" */
    const char *summary;         /* NULL hides the command from --help */
    const GOptionEntry *options; /* beyond -c and --json; or NULL */
    gboolean loads_own_config;
    const gboolean *offline; /* if that is set, the connections' variables need not be */
    /* Returns the exit status. An error that it sets is printed, and its code counts too. */
    int (*run)(const Invocation *call, GError **error);
} Command;

extern const Command command_run, command_check, command_plan, command_serve, command_trigger, command_status,
    command_pause, command_resume, command_log, command_show, command_verify, command_undo, command_rejects,
    command_sql, command_init, command_erase, command_changes, command_worker;

/* The job of a command that takes exactly one. */
const Job *command_only_job(const Invocation *call, GError **error);
