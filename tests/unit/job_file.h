/* Job files in a scratch folder, which is the working folder while a group of tests runs. */
#pragma once

#include "base/error.h"
#include "config/frozen.h"
#include "config/load.h"
#include "unit.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#define CONNECTION "connections: {dw: {odbc: DSN=dw}}\n"
/* A file whose second line is the job "j", with these keys. */
#define JOB(keys) CONNECTION "jobs: {j: {" keys "}}\n"
#define PLAIN "source: s, target: t, key: id"
#define WITH(keys) JOB(PLAIN ", " keys)
#define SOURCE(keys) JOB("target: t, key: id, source: {" keys "}")
#define TARGET(keys) JOB("source: s, key: id, target: {table: t, " keys "}")

static inline int enter_scratch(void **state)
{
    *state = g_dir_make_tmp("scdd-unit-XXXXXX", NULL);
    return *state ? chdir(*state) : -1;
}

static inline int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                               int kind G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED)
{
    return remove(path);
}

static inline int leave_scratch(void **state)
{
    g_autofree char *folder = *state;
    return nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static inline void write_bytes(const char *path, const char *bytes, gssize length)
{
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    /* Without its flags GLib skips a slow fsync, but also leaves the tail of a longer file. */
    unlink(path);
    assert_true(g_file_set_contents_full(path, bytes, length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static inline void write_file(const char *path, const char *text)
{
    write_bytes(path, text, -1);
}

static inline Config *load_path(const char *path)
{
    g_autoptr(GError) error = NULL;
    Config *config = config_load(path, &error);
    if (!config) {
        fail_msg("%s", error->message);
        abort();
    }
    return config;
}

static inline Config *load(const char *text)
{
    write_file("scdd.yaml", text);
    return load_path("scdd.yaml");
}

static inline const Job *job_at(const Config *config, guint index)
{
    assert_true(index < config->jobs->len);
    return config->jobs->pdata[index];
}

static inline char *frozen_job_of(const char *text)
{
    g_autoptr(Config) config = load(text);
    return config_freeze_job(config, job_at(config, 0));
}

static inline char *refusal_of_path(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Config) config = config_load(path, &error);
    assert_int_equal(!config, !!error);
    assert_true(!error || error_exit_status(error) == ERROR_WRONG);
    return g_strdup(error ? error->message : "(the file was accepted)");
}

static inline void assert_path_refused(const char *path, const char *says)
{
    g_autofree char *message = refusal_of_path(path);
    assert_contains(message, says);
}

static inline void assert_refused(const char *text, const char *says)
{
    write_file("scdd.yaml", text);
    assert_path_refused("scdd.yaml", says);
}

static inline void assert_in_scratch(const char *path, const char *name)
{
    assert_text_taken(g_canonicalize_filename(name, NULL), path);
}

static inline void assert_list(GStrv list, const char *joined)
{
    assert_non_null(list);
    assert_text_taken(g_strjoinv("|", list), joined);
}

static inline void assert_jobs(const GPtrArray *jobs, const char *joined)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < jobs->len; i++)
        g_string_append_printf(names, "%s%s", i ? "|" : "", ((const Job *)jobs->pdata[i])->name);
    assert_string_equal(names->str, joined);
}
