/* A digest of a source's rows, by which a poll sees that they have changed. */
#pragma once

#include "layout/input.h"
#include "session/session.h"

/* Of the rows of `relation`, which has the input's raw columns, that pass the filter. NULL on an error. */
const char *read_checksum(Session *session, const Input *input, const char *relation, const char *filter,
                          GError **error);
