#include "survey/draft.h"

static void remark_free(gpointer data)
{
    Remark *remark = data;
    g_free(remark->text);
    g_free(remark->suggestion);
    g_free(remark);
}

Survey *survey_new(void)
{
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){job_new(), g_ptr_array_new_with_free_func(remark_free),
                       g_ptr_array_new_with_free_func((GDestroyNotify)fact_free)};
    survey->job->source = g_new0(Source, 1);
    return survey;
}

void survey_free(Survey *survey)
{
    job_free(survey->job);
    g_ptr_array_unref(survey->remarks);
    g_ptr_array_unref(survey->facts);
    g_free(survey);
}

Remark *survey_remark(Survey *survey, const char *setting, gboolean open, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Remark *remark = g_new(Remark, 1);
    *remark = (Remark){.setting = setting, .text = g_strdup_vprintf(format, arguments), .open = open};
    va_end(arguments);
    g_ptr_array_add(survey->remarks, remark);
    return remark;
}
