/* A drafted job, with the remarks that explain it. */
#pragma once

#include "session/session.h"

/* Why a setting is as it is, or what the user must decide about it. */
typedef struct {
    const char *setting; /* such as "target.valid_to" */
    char *text;
    char *suggestion; /* a column for a setting that is left out; or NULL */
    gboolean open;    /* the tables could not tell */
} Remark;

typedef struct {
    Job *job;           /* its key is NULL if none was found */
    GPtrArray *remarks; /* of Remark */
    GPtrArray *facts;   /* of Fact: offered, since scdd writes to a fact table only when told to */
} Survey;

Survey *survey_new(void);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

Remark *survey_remark(Survey *survey, const char *setting, gboolean open, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

#define survey_tell(survey, setting, ...) survey_remark(survey, setting, FALSE, __VA_ARGS__)
#define survey_ask(survey, setting, ...) survey_remark(survey, setting, TRUE, __VA_ARGS__)
