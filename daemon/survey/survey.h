/* Reads a source and a dimension, and drafts the job that loads one from the other. It writes nothing. */
#pragma once

#include "survey/draft.h"

typedef struct {
    const char *source;
    const char *target; /* NULL names it after the source */
    GStrv key;          /* NULL looks for one */
} SurveyRequest;

Survey *survey_tables(const Connection *connection, const SurveyRequest *request, GError **error);
