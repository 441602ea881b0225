/* Brings a source's rows into the target's types, and finds the rows with a value that those refuse. Only the
 * engine knows which: so a statement that fails is tried again on halves of its rows. */
#pragma once

#include "store/dimension.h"

/* Adds the input's rows to WORK_STAGED; or to WORK_ROWS, for one of `sources`. */
gboolean convert_input(const Dimension *dim, const Input *input, gint64 *rows, GError **error);
