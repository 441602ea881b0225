/* ${NAME} and ${NAME:-default} from the environment; "$${" stands for "${". */
#pragma once

#include "config/reader.h"

/* A node like this one, with the variables in its text replaced. Their values are not searched for more. */
const Node *variables_expand(Reader *reader, const Node *node, GError **error);
