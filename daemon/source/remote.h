/* source.connection: streams the rows of another database into WORK_RAW, as text that loses nothing. */
#pragma once

#include "store/dimension.h"

typedef struct Remote {
    Session *session;
    const Input *input; /* the source as it is there */
} Remote;

/* Connects to the source's database for as long as `home` lasts. */
const Remote *open_remote(Session *home, const Source *source, gboolean exactly, GError **error);
/* The source as it will be in WORK_RAW, in this engine's types. */
Input *describe_remote_source(Session *home, const Source *source, GError **error);
gboolean transfer_source(const Dimension *dim, const Input *input, const char *watermark, gint64 *rows,
                         GError **error);
