/* Rows of texts for the `?` marks of a statement, which then neither the driver nor the server has to parse.
 */
#pragma once

#include "db/connection.h"

typedef struct Parameters Parameters;

Parameters *parameters_new(guint width);
/* Adds the next value, row after row. `text` may be NULL. */
void parameters_add(Parameters *parameters, const char *text, gsize length);
void parameters_free(Parameters *parameters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parameters, parameters_free)

/* Executes the statement for each row of the parameters. `rows` gets the number written. */
gboolean db_execute_for_each(Db *db, const char *sql, const Parameters *parameters, gint64 *rows,
                             GError **error);
