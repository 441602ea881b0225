#include "scenarios/expect.h"

#include "support/value.h"

/* A number must come as a JSON number, and "~" stands for null. A mapping may have more keys than are wanted
   only at the top of a line. */
static gboolean matches(const json_t *wanted, const json_t *found, gboolean top)
{
    if (json_is_object(wanted)) {
        const char *key;
        json_t *value;
        json_object_foreach ((json_t *)wanted, key, value)
            if (!matches(value, json_object_get(found, key), FALSE))
                return FALSE;
        return json_is_object(found) && (top || json_object_size(wanted) == json_object_size(found));
    }
    if (json_is_array(wanted)) {
        for (size_t i = 0; i < json_array_size(wanted); i++)
            if (!matches(json_array_get(wanted, i), json_array_get(found, i), FALSE))
                return FALSE;
        return json_is_array(found) && json_array_size(wanted) == json_array_size(found);
    }
    const char *text = json_string_value(wanted);
    if (g_str_equal(text, LINK_NULL))
        return json_is_null(found);
    if (g_regex_match_simple("^-?(0|[1-9]\\d*)(\\.\\d+)?$", text, 0, 0))
        return json_is_number(found) && json_number_value(found) == g_ascii_strtod(text, NULL);
    if (!json_is_string(found))
        return FALSE;
    g_autofree char *wanted_value = value_canonical(text);
    g_autofree char *found_value = value_canonical(json_string_value(found));
    return g_str_equal(wanted_value, found_value);
}

static G_GNUC_NORETURN void fail_for_lack_of(const json_t *wanted, const Outcome *outcome)
{
    rig_fail("the output lacks %s:\n%s%s", tree_to_yaml(wanted), outcome->out, outcome->err);
}

static void expect_lines(const json_t *wanted, const Outcome *outcome)
{
    g_autoptr(json_t) unmatched = json_copy(outcome->lines);
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        size_t at = 0;
        while (at < json_array_size(unmatched)
               && !matches(json_array_get(wanted, i), json_array_get(unmatched, at), TRUE))
            at++;
        if (json_array_remove(unmatched, at) != 0)
            fail_for_lack_of(json_array_get(wanted, i), outcome);
    }
    if (json_array_size(unmatched) > 0)
        rig_fail("the output should have %zu lines:\n%s", json_array_size(wanted), outcome->out);
}

static void expect_words(json_t *list, gboolean present, const Outcome *outcome)
{
    g_autoptr(json_t) words = as_list(list);
    g_autofree char *output = g_strconcat(outcome->out, outcome->err, NULL);
    g_autofree char *folded = g_ascii_strdown(output, -1);
    for (size_t i = 0; i < json_array_size(words); i++) {
        g_autofree char *word = g_ascii_strdown(json_string_value(json_array_get(words, i)), -1);
        if ((strstr(folded, word) != NULL) != present)
            rig_fail("scdd should %ssay \"%s\":\n%s", present ? "" : "not ", word, output);
    }
}

static void expect_only_json(const Outcome *outcome)
{
    size_t lines = 0;
    for (const char *at = outcome->out; (at = strchr(at, '\n')); at++)
        lines++;
    if (lines != json_array_size(outcome->lines))
        rig_fail("not every line is a JSON object:\n%s", outcome->out);
}

void expect_output(const json_t *step, const Outcome *outcome)
{
    outcome_expect(outcome,
                   text_at(step, "exit") ? (int)g_ascii_strtoll(text_at(step, "exit"), NULL, 10) : 0);
    if (!text_at(step, "plain"))
        expect_only_json(outcome);
    expect_words(json_object_get(step, "says"), TRUE, outcome);
    expect_words(json_object_get(step, "never_says"), FALSE, outcome);
    const json_t *counts = json_object_get(step, "counts");
    if (counts && !matches(counts, json_array_get(outcome->lines, 0), TRUE))
        fail_for_lack_of(counts, outcome);
    if (json_object_get(step, "lines"))
        expect_lines(json_object_get(step, "lines"), outcome);
}

void expect_rows(Link *link, const char *query, json_t *rows)
{
    g_autoptr(GPtrArray) wanted = rows_from_words(rows);
    for (guint i = 0; i < wanted->len; i++) {
        for (GStrv cell = wanted->pdata[i]; *cell; cell++) {
            g_autofree char *written = *cell;
            *cell = value_canonical(written);
        }
    }
    g_autoptr(GPtrArray) found = link_rows(link, "%s", query);
    g_autofree char *wanted_text = rows_text(wanted, TRUE);
    g_autofree char *found_text = rows_text(found, TRUE);
    if (wanted->len != found->len || !g_str_equal(wanted_text, found_text))
        rig_fail("%s\ngives:\n%s\nand should give:\n%s", query, found_text, wanted_text);
}

void expect_only_in_staging(Link *link, const char *text)
{
    g_auto(GStrv) holders = link_tables_holding(link, text);
    for (GStrv table = holders; *table; table++)
        if (!g_regex_match_simple("\"stg[^\"]*\"$", *table, G_REGEX_CASELESS, 0))
            rig_fail("\"%s\" is still in %s:\n%s", text, *table, link_dump(link, *table));
}

void expect_nothing_done(const Outcome *outcome)
{
    static const char *const counts[] = {"new",       "changed", "deleted", "overwritten",
                                         "corrected", "late",    "written"};
    outcome_expect(outcome, 0);
    for (size_t line = 0; line < json_array_size(outcome->lines); line++)
        for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
            if (outcome_number(outcome, line, counts[i]) != 0)
                rig_fail("running again should count 0 as \"%s\":\n%s", counts[i], outcome->out);
}
