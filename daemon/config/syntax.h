/* Says what is wrong with text that is not the YAML that its writer meant. */
#pragma once

#include "config/node.h"

#include <yaml.h>

/* Turns the parser's complaint about `bytes` into an error that names the likely cause. Returns FALSE. */
gboolean syntax_error(const yaml_parser_t *parser, const char *path, const GString *bytes, GError **error);

/* Refuses a text without quotes in which a word processor's spaces or quotes stand for YAML's own. */
gboolean syntax_check_plain(const Node *node, GError **error);
