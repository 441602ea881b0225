/* From the files to a validated config. */
#pragma once

#include "config/config.h"

/* Reads `path`, or for NULL the first of $SCDD_CONFIG, ./scdd.yaml and /etc/scdd/scdd.yaml. */
Config *config_load(const char *path, GError **error);
/* The same for a command that connects to nothing, and so needs none of the connections' variables. */
Config *config_load_offline(const char *path, GError **error);
