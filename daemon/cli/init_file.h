/* A survey as the text of a job file. */
#pragma once

#include "survey/draft.h"

/* The connection is written as it is, so it must hold no password. */
char *job_file_text(const Survey *survey, const Connection *connection);
