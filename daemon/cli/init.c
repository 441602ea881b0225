#include "base/error.h"
#include "base/odbc_string.h"
#include "cli/command.h"
#include "cli/init_file.h"
#include "cli/print.h"
#include "survey/survey.h"

#include <string.h>

#define CONNECTION "dw"
#define PASSWORD_FILE CONNECTION ".password"

/* What odbc_string_hide_passwords leaves of a value, even of one with semicolons in it. */
#define HIDDEN "\\*\\*\\*(;\\*\\*\\*)*"

static char *odbc, *source, *target, *key;

/* As file names, the values keep their bytes in any locale. */
static const GOptionEntry options[] = {
    {"odbc", 0, 0, G_OPTION_ARG_FILENAME, &odbc, "The database's connection string", "STRING"},
    {"source", 0, 0, G_OPTION_ARG_FILENAME, &source, "The table that holds the new rows", "TABLE"},
    {"target", 0, 0, G_OPTION_ARG_FILENAME, &target, "The dimension, which need not exist yet", "TABLE"},
    {"key", 0, 0, G_OPTION_ARG_FILENAME, &key, "The business key's columns, with commas between them",
     "COLUMNS"},
    G_OPTION_ENTRY_NULL,
};

static gboolean check_option(const char *name, const char *value, gboolean needed, GError **error)
{
    if (value ? *value && g_utf8_validate(value, -1, NULL) : !needed)
        return TRUE;
    error_set(error, ERROR_WRONG, "%s is %s", name, !value ? "missing" : *value ? "not UTF-8 text" : "empty");
    return error_hint(
        error, "for example: scdd init --odbc DSN=warehouse --source stg_customer --target dim_customer");
}

static gboolean check_options(const Invocation *call, GError **error)
{
    /* The words are not repeated, since they may be the rest of a connection string. */
    if (*call->words) {
        error_set(error, ERROR_WRONG, "init takes only options");
        return error_hint(error,
                          "put a value that has spaces in quotes, and commas between the key's columns");
    }
    return check_option("--odbc", odbc, TRUE, error) && check_option("--source", source, TRUE, error)
        && check_option("--target", target, FALSE, error) && check_option("--key", key, FALSE, error);
}

/* In a job file, a relative path would start wherever that file is saved. */
static char *with_absolute_file(const char *string)
{
    g_autofree char *driver = db_driver_of(string);
    g_autofree char *file = odbc_string_get(string, "Database");
    if (!strcasestr(driver, "sqlite") || !file || !g_file_test(file, G_FILE_TEST_EXISTS)
        || g_path_is_absolute(file))
        return g_strdup(string);
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *path = g_build_filename(folder, file, NULL);
    return odbc_string_set(string, "Database", path);
}

static gboolean has_value(const char *name)
{
    g_autofree char *value = odbc_string_get(odbc, name);
    return value && *value;
}

static gboolean refer_to_variable(const GMatchInfo *match, GString *out, gpointer survey)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *variable = g_strcanon(g_ascii_strup(name, -1), G_CSET_A_2_Z G_CSET_DIGITS, '_');
    g_string_append_printf(out, "%s=${SCDD_%s}", name, variable);
    survey_ask(survey, "odbc", "The value of %s is secret, and left out. Set the variable SCDD_%s to it.",
               name, variable);
    return FALSE;
}

static char *printable_odbc(Survey *survey)
{
    g_autoptr(GRegex) password =
        g_regex_new("(?<![^;])\\s*(PWD|PASSWORD)\\s*=" HIDDEN "(;|$)", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GRegex) secret = g_regex_new("([^;=\\s][^;=]*)=" HIDDEN, 0, 0, NULL);
    g_autofree char *hidden = odbc_string_hide_passwords(odbc);
    g_autofree char *rest = g_regex_replace_literal(password, hidden, -1, 0, "", 0, NULL);
    g_autofree char *absolute = with_absolute_file(rest);
    g_autofree char *valid = g_utf8_make_valid(absolute, -1);
    g_autoptr(GString) escaped = g_string_new(valid);
    g_string_replace(escaped, "${", "$${", 0);
    return g_regex_replace_eval(secret, escaped->str, -1, 0, 0, refer_to_variable, survey, NULL);
}

static json_t *open_questions(const Survey *survey)
{
    json_t *questions = json_array();
    for (guint i = 0; i < survey->remarks->len; i++) {
        const Remark *remark = survey->remarks->pdata[i];
        g_autofree char *text = g_utf8_make_valid(remark->text, -1);
        if (remark->open)
            json_array_append_new(questions,
                                  json_pack("{s:s, s:s}", "setting", remark->setting, "question", text));
    }
    return questions;
}

static void print_job_file(Survey *survey, gboolean json)
{
    g_autofree char *printable = printable_odbc(survey);
    Connection connection = {.name = CONNECTION, .odbc = printable};
    if (has_value("PWD") || has_value("PASSWORD")) {
        connection.password_file = PASSWORD_FILE;
        survey_ask(survey, "password_file",
                   "The password is left out. Save it as " PASSWORD_FILE
                   " beside this file, for your eyes only.");
        print_notice(NULL, "the password is left out: save it as " PASSWORD_FILE " beside the job file");
    }
    g_autofree char *text = job_file_text(survey, &connection);
    json_auto_t *questions = open_questions(survey);
    if (json) {
        print_json(json_pack("{s:s?, s:s, s:O}", "job", survey->job->name, "file", text, "open", questions));
        return;
    }
    fputs(text, stdout);
    size_t count = json_array_size(questions);
    g_autofree char *notice = g_strdup_printf("%zu %s marked TODO in the job file", count,
                                              count == 1 ? "question is" : "questions are");
    print_notice(NULL, notice);
}

/* A driver manager quotes a connection string that it cannot take apart, as with an unclosed brace. */
static void hide_passwords_in(GError *error)
{
    g_autoptr(GRegex) secret =
        g_regex_new("((pwd|pass|secret|token)\\w*\\s*=).*", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autofree char *message = error->message;
    error->message = g_regex_replace(secret, message, -1, 0, "\\1***", 0, NULL);
}

static int init(const Invocation *call, GError **error)
{
    if (!check_options(call, error))
        return 0;
    g_auto(GStrv) names = key ? g_strsplit(key, ",", -1) : NULL;
    for (GStrv name = names; name && *name; name++)
        g_strstrip(*name);
    Connection connection = {.name = "the database", .odbc = odbc};
    g_autoptr(Survey) survey = survey_tables(&connection, &(SurveyRequest){source, target, names}, error);
    if (survey)
        print_job_file(survey, call->json);
    else
        hide_passwords_in(*error);
    return 0;
}

const Command command_init = {.name = "init",
                              .usage = "--odbc STRING --source TABLE [--target TABLE] [--key COLUMNS]",
                              .summary = "Print a job file for tables that exist",
                              .options = options,
                              .loads_own_config = TRUE,
                              .run = init};
