/* The most that a job file may hold, counted together with the files that it includes. */
#pragma once

enum {
    MAX_MEBIBYTES = 16,
    MAX_DEPTH = 32,
    MAX_NODES = 400000,           /* keys, values, lists and mappings */
    MAX_EXPANDED_NODES = 2000000, /* with aliases written out, which costs less than parsing */
    MAX_EXPANDED_MEBIBYTES = 64,  /* of text, with aliases and variables written out */
    MAX_FILES = 10000,
    MAX_JOBS = 20000,
    MAX_NAME_BYTES = 200, /* of a job or a connection */
};

#define MEBIBYTE ((gsize)1024 * 1024)
