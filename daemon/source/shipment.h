/* Sends another database's rows to a work table in batches, each while the next is being read. */
#pragma once

#include "session/session.h"

typedef struct {
    const Column *column; /* the work table's; NULL for a small whole number */
    const char *piece;    /* makes a value of its text; NULL if the text will do */
} Cell;

typedef struct Shipment Shipment;

/* `names` lists the columns of the cells, which must outlive the shipment. Until shipment_finish, the session
 * takes no other statement. */
Shipment *shipment_new(Session *session, const char *table, const char *names, const Cell *cells, guint width,
                       GError **error);

/* Adds the row's next value, which may be NULL. */
void shipment_add(Shipment *shipment, const char *text, gsize length);
gboolean shipment_end_row(Shipment *shipment, GError **error);
gboolean shipment_finish(Shipment *shipment, GError **error);
void shipment_free(Shipment *shipment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shipment, shipment_free)
