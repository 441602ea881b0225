/* The rules for a mapping's keys. */
#pragma once

#include "config/node.h"

/* Refuses keys that repeat or are no text, and replaces `<<` by the entries that it brings. */
gboolean mapping_resolve(Node *mapping, GError **error);
