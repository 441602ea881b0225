/* ${NAME} and ${NAME:-default} from the environment and from `vars`; "$${" stands for "${". */
#pragma once

#include "config/reader.h"

/* A node like this one, with the variables in its text replaced. Their values are not searched for more. */
const Node *variables_expand(Reader *reader, const Node *node, GError **error);
/* Reads the top-level `vars`, which may be NULL. Their values see only the environment. */
gboolean variables_define(Reader *reader, const Node *vars, GError **error);
/* A node like this one, with the names of `vars` replaced at any depth. Any other ${...} stays. */
const Node *variables_apply(Reader *reader, const Node *node, GError **error);
