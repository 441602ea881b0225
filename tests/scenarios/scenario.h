/* Scenario files as JSON trees in which every scalar is a string. docs/testing.md describes the format. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Every scenario in the folder, as "file/name" to the scenario with its `like` merged in. */
json_t *scenarios_load(const char *folder);

/* Lays `patch` over `base`: mappings merge, null removes a key, and anything else replaces. */
void tree_patch(json_t *base, const json_t *patch);

/* The tree as YAML on one line. */
char *tree_to_yaml(const json_t *tree);

const char *text_at(const json_t *object, const char *key);

/* A list as it is, a single value as a list of one, and NULL as an empty list. */
json_t *as_list(json_t *value);

/* Whether the space-separated `words` hold this one. */
gboolean words_hold(const char *words, const char *word);

/* SQL that is a text, or a mapping from engines' names to texts with `else` for the rest. May be NULL. */
const char *sql_for_engine(const json_t *sql, const char *engine);

/* The target's name as SQL. */
const char *scenario_target(const json_t *scenario);

/* Rows written as words, "1 'two words' ~", as an array of GStrv. */
GPtrArray *rows_from_words(json_t *list);
