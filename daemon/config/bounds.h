/* The most that a job file may hold, counted together with the files that it includes. */
#pragma once

enum {
    MAX_MEBIBYTES = 16,
    MAX_DEPTH = 32,
    MAX_NODES = 1000000,         /* keys, values, lists and mappings, with aliases written out */
    MAX_EXPANDED_MEBIBYTES = 64, /* of text, with aliases and variables written out */
    MAX_FILES = 10000,
    MAX_JOBS = 20000,
    MAX_NAME_BYTES = 200, /* of a job or a connection */
};

#define MEBIBYTE ((gsize)1024 * 1024)
