#include "cli/init_file.h"

#include <string.h>

enum { PAGE_WIDTH = 100 };

typedef struct {
    GString *out;
    const Survey *survey;
    int indent;
} Page;

/* Nothing that YAML takes for a line break, or refuses, is left as it is. */
static void append_escaped(GString *out, const char *text, gboolean in_quotes)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (in_quotes && (letter == '"' || letter == '\\'))
            g_string_append_printf(out, "\\%c", *at);
        else if (letter == ' ' || (g_unichar_isprint(letter) && !g_unichar_isspace(letter)))
            g_string_append_unichar(out, letter);
        else
            g_string_append_printf(out, letter > 0xFFFF ? "\\U%08X" : "\\u%04X", letter);
    }
}

static void append_scalar(GString *out, const char *text)
{
    static const char plain[] = "^(?!(y|n|yes|no|on|off|true|false|null)$)([a-z_][a-z0-9_.]*|0|[1-9][0-9]*)$";
    gboolean quoted =
        !g_regex_match_simple(plain, text, G_REGEX_CASELESS | G_REGEX_DOLLAR_ENDONLY | G_REGEX_RAW, 0);
    g_string_append(out, quoted ? "\"" : "");
    append_escaped(out, text, TRUE);
    g_string_append(out, quoted ? "\"" : "");
}

static size_t line_length(const GString *out)
{
    return strlen(strrchr(out->str, '\n') + 1);
}

static const char *last_word(const char *setting)
{
    return strrchr(setting, '.') ? strrchr(setting, '.') + 1 : setting;
}

static void write_remark(const Page *page, const Remark *remark)
{
    g_auto(GStrv) words = g_strsplit(remark->text, " ", -1);
    g_string_append_printf(page->out, "%*s#%s", page->indent, "", remark->open ? " TODO:" : "");
    for (GStrv word = words; *word; word++) {
        if (word > words && line_length(page->out) + strlen(*word) >= PAGE_WIDTH)
            g_string_append_printf(page->out, "\n%*s#", page->indent, "");
        append_escaped(g_string_append_c(page->out, ' '), *word, FALSE);
    }
    if (remark->suggestion) {
        g_string_append_printf(page->out, "\n%*s# %s: ", page->indent, "", last_word(remark->setting));
        append_scalar(page->out, remark->suggestion);
    }
    g_string_append_c(page->out, '\n');
}

/* Writes the setting's remarks and, if it has a value, its key. Returns `given`. */
static gboolean begin_setting(const Page *page, const char *setting, gboolean given)
{
    for (guint i = 0; i < page->survey->remarks->len; i++) {
        const Remark *remark = page->survey->remarks->pdata[i];
        if (g_str_equal(remark->setting, setting))
            write_remark(page, remark);
    }
    if (given)
        g_string_append_printf(page->out, "%*s%s: ", page->indent, "", last_word(setting));
    return given;
}

static void write_text(const Page *page, const char *setting, const char *text)
{
    if (!begin_setting(page, setting, text != NULL))
        return;
    append_scalar(page->out, text);
    g_string_append_c(page->out, '\n');
}

static void write_names(const Page *page, const char *setting, GStrv names)
{
    if (!begin_setting(page, setting, names != NULL))
        return;
    g_string_append_c(page->out, '[');
    for (GStrv name = names; *name; name++) {
        if (name > names && line_length(page->out) + strlen(*name) + 2 >= PAGE_WIDTH)
            g_string_append_printf(page->out, ",\n%*s", page->indent + 2, "");
        else if (name > names)
            g_string_append(page->out, ", ");
        append_scalar(page->out, *name);
    }
    g_string_append(page->out, "]\n");
}

static void write_pairs(const Page *page, const char *setting, const GPtrArray *pairs)
{
    if (!begin_setting(page, setting, pairs != NULL))
        return;
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = pairs->pdata[i];
        append_scalar(g_string_append(page->out, i ? ", " : "{"), pair->name);
        append_scalar(g_string_append(page->out, ": "), pair->value);
    }
    g_string_append(page->out, "}\n");
}

/* A column by its name alone, unless there is more to say: `details` are entries that each follow a comma. */
static void write_column(const Page *page, const char *setting, const char *column, const GString *details)
{
    if (!begin_setting(page, setting, column != NULL))
        return;
    append_scalar(g_string_append(page->out, details->len ? "{column: " : ""), column);
    g_string_append_printf(page->out, "%s%s\n", details->str, details->len ? "}" : "");
}

static void write_validity(const Page *page, const char *setting, const char *key, EndColumn column)
{
    g_autoptr(GString) details = g_string_new(NULL);
    if (column.open.set)
        g_string_append_printf(details, ", %s: \"%s\"", key, micros_show(column.open.micros).text);
    g_string_append(details, column.inclusive ? ", inclusive: true" : "");
    write_column(page, setting, column.column, details);
}

static void write_flag(const Page *page, const char *setting, const char *yes, const char *no,
                       const Flag *flag)
{
    g_autoptr(GString) details = g_string_new(NULL);
    if (flag->yes) {
        g_string_append_printf(details, ", %s: ", yes);
        append_scalar(details, flag->yes);
        g_string_append_printf(details, ", %s: ", no);
        append_scalar(details, flag->no);
    }
    write_column(page, setting, flag->column, details);
}

static Page begin_section(const Page *page, const char *name)
{
    g_string_append_printf(page->out, "%*s", page->indent, "");
    append_scalar(page->out, name);
    g_string_append(page->out, ":\n");
    return (Page){page->out, page->survey, page->indent + 2};
}

static void write_source(Page page, const Source *source)
{
    write_text(&page, "source.table", source->table);
    write_text(&page, "source.mode", "changes");
    write_text(&page, "source.changed_at", source->changed_at.column);
    write_names(&page, "source.order_by", source->order_by);
    write_text(&page, "source.deleted_when", source->deleted_when.column);
    write_pairs(&page, "source.compute", source->compute);
}

static void write_unknown(const Page *page, const GPtrArray *members)
{
    if (!begin_setting(page, "target.unknown", members != NULL))
        return;
    for (guint i = 0; i < members->len; i++)
        g_string_append_printf(page->out, "%s{surrogate_key: %s}", i ? ", " : "[",
                               ((const Unknown *)members->pdata[i])->surrogate_key);
    g_string_append(page->out, "]\n");
}

static void offer_facts(const Page *page, const GPtrArray *facts)
{
    begin_setting(page, "facts", FALSE);
    for (guint i = 0; i < facts->len; i++) {
        const Fact *fact = facts->pdata[i];
        if (!i)
            g_string_append_printf(page->out, "%*s# facts:\n", page->indent, "");
        g_string_append_printf(page->out, "%*s#   - {table: ", page->indent, "");
        append_scalar(page->out, fact->table);
        append_scalar(g_string_append(page->out, ", surrogate_key: "), fact->surrogate_key);
        for (GStrv name = fact->key; name && *name; name++)
            append_scalar(g_string_append(page->out, name == fact->key ? ", key: [" : ", "), *name);
        g_string_append(page->out, fact->key ? "]" : "");
        if (fact->at)
            append_scalar(g_string_append(page->out, ", at: "), fact->at);
        g_string_append(page->out, "}\n");
    }
}

static void write_target(Page page, const Target *target)
{
    static const char *const precisions[] = {NULL, "day", "second", "millisecond", "microsecond"};
    write_text(&page, "target.table", target->table);
    write_text(&page, "target.surrogate_key", target->surrogate_key.column);
    write_validity(&page, "target.valid_from", "first",
                   (EndColumn){target->valid_from.column, target->valid_from.first, FALSE});
    write_validity(&page, "target.valid_to", "open", target->valid_to);
    write_text(&page, "target.precision", precisions[target->precision]);
    write_flag(&page, "target.current_flag", "current", "expired", &target->current_flag);
    write_flag(&page, "target.deleted_flag", "deleted", "live", &target->deleted_flag);
    write_unknown(&page, target->unknown);
    write_text(&page, "target.version_number", target->version_number);
    write_text(&page, "target.row_inserted_at", target->row_inserted_at);
    write_text(&page, "target.row_updated_at", target->row_updated_at);
}

static void write_job(Page page, const Job *job)
{
    write_source(begin_section(&page, "source"), job->source);
    write_target(begin_section(&page, "target"), &job->target);
    write_names(&page, "key", job->key);
    write_names(&page, "track", job->track);
    write_names(&page, "overwrite", job->overwrite);
    write_pairs(&page, "previous", job->previous);
    write_pairs(&page, "latest", job->latest);
    write_names(&page, "carry", job->carry);
    write_names(&page, "ignore", job->ignore);
    write_names(&page, "inherit", job->inherit);
    offer_facts(&page, page.survey->facts);
    write_remark(
        &page,
        &(Remark){.text = "Times without a zone are taken to be in UTC; `timezone` names another zone."});
}

char *job_file_text(const Survey *survey, const Connection *connection)
{
    Page page = {
        g_string_new("# Written by `scdd init`. Settle what the comments ask, then try `scdd check`, "
                     "`scdd verify` and\n# `scdd plan` before `scdd run`.\n"),
        survey, 0};
    Page connections = begin_section(&page, "connections");
    Page own = begin_section(&connections, connection->name);
    write_text(&own, "odbc", connection->odbc);
    write_text(&own, "password_file", connection->password_file);
    g_string_append_c(page.out, '\n');
    Page jobs = begin_section(&page, "jobs");
    write_job(begin_section(&jobs, survey->job->name), survey->job);
    return g_string_free(page.out, FALSE);
}
