#include "layout/fit.h"

#include "base/error.h"
#include "base/names.h"
#include "layout/ranges.h"

#include <string.h>

static gboolean check_required_columns(const Layout *layout, GError **error)
{
    const Table *target = layout->target;
    if (layout->valid_to && layout->valid_to->required && !layout->job->target.valid_to.open.set) {
        error_set(error, ERROR_WRONG, "column %s of %s is NOT NULL, so it cannot mark a version as open",
                  layout->valid_to->name, target->name);
        return error_hint(error, "set target.valid_to.open to the date that stands for an open end");
    }
    for (guint i = 0; i < target->columns->len; i++) {
        const Column *column = table_column_at(target, i);
        if (column->required && !column->has_default && !column->fills_itself && !column->generated
            && !layout_is_own(layout, column) && !layout_field_of(layout, column)) {
            error_set(error, ERROR_WRONG,
                      "column %s of %s is NOT NULL and has no default, but the job does not fill it",
                      column->name, target->name);
            return error_hint(error,
                              "name it under `target` if it is the surrogate key or another of the table's "
                              "own, or fill it under `compute`");
        }
    }
    return TRUE;
}

/* An upsert finds the row to rewrite by its surrogate key. */
static gboolean check_upsert(const Layout *layout, GError **error)
{
    const Dialect *dialect = writer_dialect(layout->writer);
    const Table *target = layout->target;
    if (layout->job->apply != APPLY_MERGE || !dialect_can(dialect, "merges_by_upsert") || !target->exists)
        return TRUE;
    if (!layout->surrogate_key || !table_is_unique_on(target, layout->surrogate_key)) {
        error_set(error, ERROR_WRONG,
                  "apply: merge is an upsert on this engine, and needs a surrogate key with a unique index, "
                  "which %s lacks",
                  target->name);
        return error_hint(error, "use apply: update_insert, which writes the same result");
    }
    if (layout->surrogate == SURROGATE_AUTOMATIC && layout->surrogate_key->has_default) {
        error_set(error, ERROR_WRONG,
                  "apply: merge is an upsert on this engine, which cannot leave the surrogate key %s to its "
                  "default",
                  layout->surrogate_key->name);
        return error_hint(error, "use apply: update_insert, or name the key's `sequence`");
    }

    return TRUE;
}

static gboolean check_times(const Layout *layout, GError **error)
{
    const Target *target = &layout->job->target;
    const Dialect *dialect = writer_dialect(layout->writer);
    gboolean is_open_end = micros_is_infinite(target->valid_to.open.micros);
    if ((is_open_end || micros_is_infinite(target->valid_from.first.micros))
        && !dialect_can(dialect, "has_infinite_times")) {
        error_set(error, ERROR_WRONG, "target.%s: this engine has no infinity among its times",
                  is_open_end ? "valid_to.open" : "valid_from.first");
        return error_hint(error, "write a date, such as %s", is_open_end ? "9999-12-31" : "1900-01-01");
    }
    gboolean knows_zones = dialect_piece(dialect, "shift_zone") || sql_has(layout->writer, "set_time_zone");
    for (guint i = 0; !knows_zones && i < layout->inputs->len; i++) {
        const Source *source = INPUT_AT(layout, i)->source;
        if ((!source->changed_at.unit && !source->snapshot_at.unit)
            || g_str_equal(g_time_zone_get_identifier(layout->job->timezone), "UTC"))
            continue;
        error_set(error, ERROR_WRONG,
                  "unit: the numbers count in UTC, and scdd cannot have this engine convert them to the "
                  "job's timezone");
        return error_hint(error, "turn them into times under `compute`");
    }
    return TRUE;
}

/* Such a column numbers a key's rows across runs, which order_by does not know. */
static const Column *like_a_log_position(const Input *input)
{
    for (guint i = 0;
         !input->feed && !input->source->unchanged_when && i < names_count(input->source->order_by); i++)
        if (g_regex_match_simple("(^|[^a-z])(lsn|scn|offset|pos|position|binlog|seqval|gtid)([^a-z]|$)",
                                 input->source->order_by[i], G_REGEX_CASELESS, 0))
            return table_find(input->shape, input->source->order_by[i], NULL);
    return NULL;
}

gboolean check_fit(const Layout *layout, GError **error)
{
    if (layout->job->target.surrogate_key.sequence
        && !*sql_piece(layout->writer, "next_in_sequence", "", "")) {
        error_set(error, ERROR_WRONG, "target.surrogate_key.sequence: this engine has no sequences");
        return error_hint(error, "leave `sequence` out, and the key is counted up");
    }
    return check_times(layout, error)
        && (!layout->inputs->len || (check_required_columns(layout, error) && check_upsert(layout, error)));
}

static const char *cost_of_narrowing(const Column *source, const Column *target)
{
    if (target->length && (kind_is_text(source->kind) || source->kind == KIND_BINARY)
        && (!source->length || source->length > target->length))
        return "a longer value is a bad row";
    if (whole_digits(target) && whole_digits(source) > whole_digits(target))
        return "a larger value is a bad row";
    if (whole_digits(target) && whole_digits(target) != G_MAXINT && source->digits > target->digits)
        return "values are rounded before they are compared";
    return NULL;
}

const Column *wider_source(const Layout *layout, const Field *field, const Column *holder)
{
    const Column *widest = holder;
    for (guint i = 0; !dialect_can(writer_dialect(layout->writer), "loose_types") && i < layout->inputs->len;
         i++) {
        const Column *source = layout_source_of(INPUT_AT(layout, i), field);
        gboolean is_alike = source
            && (source->kind == holder->kind || (kind_is_text(source->kind) && kind_is_text(holder->kind)));
        /* A decimal with more places but fewer digits before the point is no wider. */
        if (is_alike && cost_of_narrowing(source, widest) && !cost_of_narrowing(widest, source))
            widest = source;
    }
    return widest == holder ? NULL : widest;
}

GPtrArray *layout_warnings(const Layout *layout)
{
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; !dialect_can(writer_dialect(layout->writer), "loose_types") && i < layout->fields->len;
         i++) {
        const Field *field = FIELD_AT(layout, i);
        const Input *input = INPUT_AT(layout, field->part);
        const Column *source = layout_source_of(input, field);
        const char *cost = source ? cost_of_narrowing(source, field->column) : NULL;
        if (cost)
            g_ptr_array_add(warnings,
                            g_strdup_printf("column %s is wider in %s (%s) than in %s (%s): %s", source->name,
                                            input_name(input), source->type, layout->target->name,
                                            field->column->type, cost));
    }
    const Column *position = layout->feed != FEED_SNAPSHOT ? like_a_log_position(INPUT_AT(layout, 0)) : NULL;
    if (position)
        g_ptr_array_add(
            warnings,
            g_strdup_printf("order_by has column %s, which looks like a log position, and orders only rows "
                            "of equal time\nhint: if the rows come in the log's order, `sequence: %s` in its "
                            "place also stops an old event that comes again",
                            position->name, position->name));
    return warnings;
}
