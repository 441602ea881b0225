/* The job file and those that it includes. */
#pragma once

#include "config/sections.h"

/* The FileParts of each file, the main one first. A file that is named again is read only once. */
GArray *files_read(Reader *reader, const char *path, GError **error);
