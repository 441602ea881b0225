/* One YAML file, read into a tree. */
#pragma once

#include "config/node.h"

/* The file's top node, which is null for a file with nothing in it. */
const Node *document_read(Tree *tree, const char *path, GError **error);
