/* Every key of the job file. The documentation and the JSON Schema are tested against these tables. */
#pragma once

#include "config/field.h"

/* A file's top level. Its parts are read later, since a job may use a connection from any file. */
typedef struct {
    const Node *version;
    const Node *include;
    const Node *connections;
    const Node *jobs;
    const Node *service;
    const Node *vars;
} FileParts;

extern const Section file_section;       /* fills FileParts */
extern const Section connection_section; /* fills Connection */
extern const Section job_section;        /* fills Job */
extern const Section service_section;    /* fills ServiceSettings */
