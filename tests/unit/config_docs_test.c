/* The reference, the manual page, the JSON Schema and the examples, held against the parser. */
#include "config/bounds.h"
#include "config/sections.h"
#include "job_file.h"

/* Patterns in which %s is a key. */
typedef struct {
    const char *file;
    const char *chapter;
    const char *entry;
    const char *mention;
} Manual;

static const Manual manuals[] = {
    {"docs/job-file.md", "(?s)\n## %s\n.*?(?=\n## |$)", "\n\\| `%s` \\|.*", "`%s(: true)?`"},
    {"docs/scdd.yaml.5.scd", "(?si)\n# %s\n.*?(?=\n# |$)", "\n(\\*\\w+\\*, )*\\*%s\\*(, .*)?(\n\t.*)+",
     "_%s_"},
};

static char *find(const char *text, const char *pattern, const char *key)
{
    g_autoptr(GString) filled = g_string_new(pattern);
    g_string_replace(filled, "%s", key, 1);
    g_autoptr(GRegex) regex = g_regex_new(filled->str, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

static void assert_mentioned(const Manual *manual, const char *entry, const char *word)
{
    g_autofree char *found = find(entry, manual->mention, word);
    if (!found)
        fail_msg("%s does not explain %s in:%s", manual->file, word, entry);
}

/* A mapping's keys are entries of a chapter that has its name, or else are mentioned in its own entry. */
static void check_chapter(const Manual *manual, const char *text, const char *chapter, const Section *section)
{
    const Field *in_chapter = NULL;
    for (const Field *field = section->fields; field->key; field++) {
        g_autofree char *entry = find(chapter, manual->entry, field->key);
        if (!entry)
            fail_msg("%s has no entry for %s in:%.20s", manual->file, field->key, chapter);
        for (const char *const *choice = field->choices; choice && *choice; choice++)
            assert_mentioned(manual, entry, *choice);
        if (!field->section)
            continue;
        /* Such as feeds, whose entries have the keys of source. */
        if (in_chapter && in_chapter->section == field->section) {
            assert_mentioned(manual, entry, in_chapter->key);
            continue;
        }
        g_autofree char *own_chapter = find(text, manual->chapter, field->key);
        if (own_chapter)
            check_chapter(manual, text, own_chapter, field->section);
        if (own_chapter && !in_chapter)
            in_chapter = field;
        for (const Field *inner = field->section->fields; !own_chapter && inner->key; inner++)
            assert_mentioned(manual, entry, inner->key);
    }
}

static void every_key_and_choice_is_documented(void **state G_GNUC_UNUSED)
{
    for (size_t i = 0; i < G_N_ELEMENTS(manuals); i++) {
        g_autofree char *text = project_file(manuals[i].file);
        g_autofree char *top = find(text, manuals[i].chapter, "(?i)the top level");
        assert_non_null(top);
        check_chapter(&manuals[i], text, top, &file_section);
    }
}

static void the_documented_limits_are_the_real_ones(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *row;
        int bound;
    } limits[] = {
        {"| size |", MAX_MEBIBYTES},
        {"mappings |", MAX_DEPTH},
        {"| keys and values |", MAX_NODES},
        {"with aliases written out |", MAX_EXPANDED_NODES},
        {"variables written out |", MAX_EXPANDED_MEBIBYTES},
        {"`include` names |", MAX_FILES},
        {"likewise connections |", MAX_JOBS},
        {"connection's name |", MAX_NAME_BYTES},
    };
    g_autofree char *text = project_file("docs/job-file.md");
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autofree char *row = g_strdup_printf("%s %d ", limits[i].row, limits[i].bound);
        assert_contains(text, row);
    }
}

/* The schema of the mapping itself, past references, choices, lists and mappings from the user's own names.
 */
static const json_t *mapping_schema(const json_t *root, const json_t *schema)
{
    const char *reference = json_string_value(json_object_get(schema, "$ref"));
    if (reference)
        return mapping_schema(root,
                              json_object_get(json_object_get(root, "$defs"), strrchr(reference, '/') + 1));
    if (!schema || json_object_get(schema, "properties"))
        return schema;
    if (json_object_get(schema, "anyOf"))
        return mapping_schema(root, json_array_get(json_object_get(schema, "anyOf"), 0));
    const json_t *items = json_object_get(schema, "items");
    return mapping_schema(root, items ? items : json_object_get(schema, "additionalProperties"));
}

static void assert_same_words(const json_t *array, const char *const *words)
{
    json_auto_t *expected = words && *words ? json_array() : NULL;
    for (; words && *words; words++)
        json_array_append_new(expected, json_string(*words));
    g_autofree char *wanted = json_dumps(expected, 0);
    assert_text_taken(json_dumps(array, 0), wanted ? wanted : "(null)");
}

static void check_schema(const json_t *root, const json_t *schema, const Section *section)
{
    const json_t *properties = json_object_get(schema, "properties");
    assert_true(json_is_false(json_object_get(schema, "additionalProperties")));
    assert_int_equal(json_is_array(json_object_get(schema, "type")), section->has_shorthand);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    size_t count = 0;
    for (const Field *field = section->fields; field->key; field++, count++) {
        const json_t *property = json_object_get(properties, field->key);
        if (!property)
            fail_msg("the schema lacks %s", field->key);
        assert_same_words(json_object_get(property, "enum"), field->choices);
        if (field->flags & FIELD_REQUIRED)
            g_strv_builder_add(builder, field->key);
        if (field->section)
            check_schema(root, mapping_schema(root, property), field->section);
    }
    assert_int_equal(json_object_size(properties), count);
    g_auto(GStrv) required = g_strv_builder_end(builder);
    assert_same_words(json_object_get(schema, "required"), (const char *const *)required);
}

static void the_schema_has_the_parsers_keys_and_choices(void **state G_GNUC_UNUSED)
{
    json_auto_t *schema =
        json_load_file(PROJECT_DIR "/config/scdd.schema.json", JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(schema);
    check_schema(schema, schema, &file_section);
}

static void the_examples_are_valid(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) demo = load_path(PROJECT_DIR "/config/scdd.yaml");
    assert_jobs(demo->jobs, "product");
    g_autoptr(GDir) folder = g_dir_open(PROJECT_DIR "/config/examples", 0, NULL);
    int files = 0;
    for (const char *name; (name = g_dir_read_name(folder)); files++) {
        g_autofree char *path = g_build_filename(PROJECT_DIR "/config/examples", name, NULL);
        config_free(load_path(path));
    }
    assert_true(files >= 2);
}

static void the_files_in_the_reference_are_valid(void **state G_GNUC_UNUSED)
{
    g_autofree char *text = project_file("docs/job-file.md");
    g_auto(GStrv) parts = g_strsplit(text, "```yaml\n", -1);
    assert_true(g_strv_length(parts) > 1);
    for (GStrv part = parts + 1; *part; part++) {
        *strchrnul(*part, '`') = '\0';
        config_free(load(*part));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_and_choice_is_documented),
        cmocka_unit_test(the_documented_limits_are_the_real_ones),
        cmocka_unit_test(the_schema_has_the_parsers_keys_and_choices),
        cmocka_unit_test(the_examples_are_valid),
        cmocka_unit_test(the_files_in_the_reference_are_valid),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
