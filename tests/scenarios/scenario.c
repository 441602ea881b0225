#include "scenarios/scenario.h"

#include "support/rig.h"
#include "support/value.h"

#include <yaml.h>

static const char scenario_keys[] =
    "like tables job other_jobs top target show only except slow steps then_undo";
static const char step_keys[] =
    "sql put add job other_jobs top target files env do at plain once exit says never_says counts lines "
    "show rows left ask nowhere as_after";

const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

json_t *as_list(json_t *value)
{
    return json_is_array(value) ? json_incref(value) : value ? json_pack("[O]", value) : json_array();
}

gboolean words_hold(const char *words, const char *word)
{
    g_auto(GStrv) list = g_strsplit(words, " ", 0);
    return g_strv_contains((const char *const *)list, word);
}

/* jan10 is 2024-01-10. */
static json_t *with_dates_spelt_out(const char *text)
{
    static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    g_autofree char *spelt = g_strdup(text);
    for (size_t i = 0; i < G_N_ELEMENTS(months); i++) {
        if (!strstr(spelt, months[i]))
            continue;
        g_autofree char *pattern = g_strdup_printf("\\b%s(?=\\d\\d)", months[i]);
        g_autofree char *prefix = g_strdup_printf("2024-%02zu-", i + 1);
        g_autoptr(GRegex) month = g_regex_new(pattern, 0, 0, NULL);
        g_autofree char *before = spelt;
        spelt = g_regex_replace_literal(month, before, -1, 0, prefix, 0, NULL);
    }
    return json_string(spelt);
}

static json_t *tree_from_node(yaml_document_t *document, int index)
{
    const yaml_node_t *node = yaml_document_get_node(document, index);
    if (node->type == YAML_SCALAR_NODE) {
        const char *text = (const char *)node->data.scalar.value;
        gboolean null = node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && g_str_equal(text, "null");
        return null ? json_null() : with_dates_spelt_out(text);
    }
    if (node->type == YAML_SEQUENCE_NODE) {
        json_t *array = json_array();
        for (int *item = node->data.sequence.items.start; item < node->data.sequence.items.top; item++)
            json_array_append_new(array, tree_from_node(document, *item));
        return array;
    }
    json_t *object = json_object();
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
         pair++) {
        g_autoptr(json_t) key = tree_from_node(document, pair->key);
        if (!json_is_string(key) || json_object_get(object, json_string_value(key)))
            rig_fail("line %zu: the mapping has a key that is repeated or no text",
                     node->start_mark.line + 1);
        json_object_set_new(object, json_string_value(key), tree_from_node(document, pair->value));
    }
    return object;
}

static json_t *read_tree(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = rig_read_file(path);
    yaml_parser_t parser;
    yaml_document_t document;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const guchar *)text, strlen(text));
    if (!yaml_parser_load(&parser, &document))
        rig_fail("%s:%zu: %s", path, parser.problem_mark.line + 1, parser.problem);
    json_t *tree = tree_from_node(&document, 1);
    yaml_document_delete(&document);
    yaml_parser_delete(&parser);
    return tree;
}

void tree_patch(json_t *base, const json_t *patch)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)patch, key, value) {
        if (json_is_null(value))
            json_object_del(base, key);
        else if (json_is_object(value) && json_is_object(json_object_get(base, key)))
            tree_patch(json_object_get(base, key), value);
        else
            json_object_set_new(base, key, json_deep_copy(value));
    }
}

static json_t *resolve(const json_t *bases, const json_t *scenario)
{
    const char *like = text_at(scenario, "like");
    if (like && !json_object_get(bases, like))
        rig_fail("bases.yaml has no \"%s\"", like);
    json_t *whole = like ? resolve(bases, json_object_get(bases, like)) : json_object();
    tree_patch(whole, scenario);
    return whole;
}

/* A misspelt key would be an expectation that nobody checks. */
static void check_keys(const char *name, json_t *object, const char *allowed)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (!words_hold(allowed, key))
            rig_fail("%s: \"%s\" is none of: %s", name, key, allowed);
}

static void check_scenario(const char *name, json_t *scenario)
{
    check_keys(name, scenario, scenario_keys);
    const json_t *steps = json_object_get(scenario, "steps");
    if (json_array_size(steps) == 0)
        rig_fail("%s has no steps", name);
    for (size_t i = 0; i < json_array_size(steps); i++)
        check_keys(name, json_array_get(steps, i), step_keys);
}

json_t *scenarios_load(const char *folder)
{
    g_autoptr(json_t) bases = read_tree(folder, "bases.yaml");
    g_autofree char *pattern = g_build_filename(folder, "cases", "*.yaml", NULL);
    g_auto(GStrv) paths = rig_glob(pattern);
    json_t *scenarios = json_object();
    for (GStrv path = paths; *path; path++) {
        g_autoptr(json_t) file = read_tree("/", *path);
        const char *topic = strrchr(*path, '/') + 1, *key;
        json_t *scenario;
        json_object_foreach (file, key, scenario) {
            g_autofree char *name = g_strdup_printf("%.*s/%s", (int)strcspn(topic, "."), topic, key);
            json_object_set_new(scenarios, name, resolve(bases, scenario));
            check_scenario(name, json_object_get(scenarios, name));
        }
    }
    return scenarios;
}

/* JSON is YAML, but a user does not quote names, numbers or dates. */
char *tree_to_yaml(const json_t *tree)
{
    char *json = json_dumps(tree, 0);
    g_autoptr(GRegex) simple = g_regex_new("\"(-?\\w[\\w.%-]*)\"|(\"(?:[^\"\\\\]|\\\\.)*\")", 0, 0, NULL);
    char *yaml = g_regex_replace(simple, json, -1, 0, "\\1\\2", 0, NULL);
    free(json);
    return yaml;
}

const char *sql_for_engine(const json_t *sql, const char *engine)
{
    const char *engines;
    json_t *text;
    json_object_foreach ((json_t *)sql, engines, text)
        if (words_hold(engines, engine) || g_str_equal(engines, "else"))
            return json_string_value(text);
    return json_string_value(sql);
}

const char *scenario_target(const json_t *scenario)
{
    const json_t *target = json_object_get(json_object_get(scenario, "job"), "target");
    if (text_at(scenario, "target"))
        return text_at(scenario, "target");
    return json_is_string(target) ? json_string_value(target) : text_at(target, "table");
}

GPtrArray *rows_from_words(json_t *list)
{
    g_autoptr(json_t) lines = as_list(list);
    GPtrArray *rows = rows_new();
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const char *line = json_string_value(json_array_get(lines, i));
        GStrv row = NULL;
        if (!line || !g_shell_parse_argv(line, NULL, &row, NULL))
            rig_fail("row %zu is not a line of words", i + 1);
        /* A time has a T so that it is one word; SQL wants a space. */
        for (GStrv word = row; *word; word++)
            if (g_regex_match_simple("^[0-9-]{10}T", *word, 0, 0))
                *strchr(*word, 'T') = ' ';
        g_ptr_array_add(rows, row);
    }
    return rows;
}
