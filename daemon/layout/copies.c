#include "layout/copies.h"

#include "layout/erased.h"

#include <string.h>

gboolean compares_as_is(const Writer *writer, const Column *source, const Column *target)
{
    if (g_strcmp0(source->collation, target->collation) != 0 || source->kind != target->kind
        || !*source->type != !*target->type)
        return FALSE;
    if (g_ascii_strcasecmp(source->type, target->type) == 0 || source->kind == KIND_TEXT
        || (source->kind == KIND_INTEGER && !g_str_has_prefix(target->type, "bit")))
        return TRUE;
    gboolean has_digits =
        source->kind == KIND_TIMESTAMP || (source->kind == KIND_DECIMAL && strchr(source->type, '('));
    return has_digits
        && (source->digits <= target->digits || dialect_can(writer_dialect(writer), "loose_types"));
}

/* The copy of another database's text has an exact collation. Within one character set, that matters only
 * where the two columns meet in more than an exact comparison. */
static gboolean differs_in_collation_only(const Input *input, const Field *field, const Column *source)
{
    const char *ours = source->collation, *theirs = field->column->collation;
    return input->remote && field->role != ROLE_KEY && field->role != ROLE_FIXED && !field->silence
        && !field->in_scope && ours && theirs && source->kind == KIND_TEXT && field->column->kind == KIND_TEXT
        && strncmp(ours, theirs, strcspn(ours, "_") + 1) == 0;
}

static gboolean converts_values(const Layout *layout, const Input *input)
{
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        const Column *source = layout_source_of(input, field);
        if (source
            && (!(compares_as_is(layout->writer, source, field->column)
                  || differs_in_collation_only(input, field, source))
                || may_be_erased(layout, field)))
            return TRUE;
    }
    /* The engine may refuse a text as a time, and only a copy can tell in which row. */
    return input->time && kind_is_text(input->time->kind)
        && !dialect_can(writer_dialect(layout->writer), "times_are_text");
}

/* Others write the facts too, and a transaction that keeps its snapshot could not write those after them. */
static gboolean shares_rows(const Layout *layout)
{
    return layout->facts->len && sql_has(layout->writer, "begin_snapshot");
}

static gboolean can_keep_snapshot(const Layout *layout)
{
    return !layout->job->source->ready_when && !shares_rows(layout);
}

/* Whether a plain DELETE at the end of the run meets just the rows that were read. */
static gboolean can_empty_staging(const Layout *layout)
{
    const Source *source = layout->job->source;
    /* Each date of snapshot_at has a transaction of its own, and others may write between them. */
    return !source->where && !source->snapshot_at.column && sql_has(layout->writer, "empty_staging")
        && takes_shortcuts(layout)
        && (can_keep_snapshot(layout) || !sql_has(layout->writer, "begin_snapshot"));
}

Copies choose_copies(const Layout *layout)
{
    const Source *source = layout->job->source;
    /* A poll must learn what the run read, which takes one more pass. */
    gboolean polled = layout->job->schedule.kind == SCHEDULE_POLL;
    Copies copies = {.raw = layout->job->on_bad_row == ON_BAD_ROW_REJECT || (polled && !source)};
    if (layout->job->feeds && layout->inputs->len)
        return (Copies){TRUE, TRUE};
    if (!source || !layout->inputs->len)
        return copies;
    copies.raw |= (source->after_load == AFTER_LOAD_DELETE && !can_empty_staging(layout))
        || source->watermark.column || source->connection;
    gboolean steady =
        dialect_can(writer_dialect(layout->writer), "keeps_snapshots") && can_keep_snapshot(layout);
    gboolean converts = converts_values(layout, INPUT_AT(layout, 0)) || source->snapshot_at.column;
    copies.raw |= polled && (!steady || converts || source->query);
    gboolean unsteady = source->query || (layout->feed != FEED_DATED && !steady);
    copies.converted = converts || (unsteady && !copies.raw);
    return copies;
}

gboolean empties_staging(const Layout *layout)
{
    const Source *source = layout->job->source;
    return source && source->after_load == AFTER_LOAD_DELETE && !layout->copies.raw;
}

gboolean copies_source(const Layout *layout)
{
    return layout->copies.raw || layout->copies.converted;
}

gboolean copy_converts_nothing(const Layout *layout)
{
    if (!layout->copies.converted || layout->copies.raw)
        return FALSE;
    const Input *input = INPUT_AT(layout, 0);
    return !converts_values(layout, input) && !input->snapshot_at
        && (!input->time || kind_is_time(input->time->kind));
}

gboolean needs_steady_source(const Layout *layout)
{
    const Source *source = layout->job->source;
    if (!source)
        return layout->job->sources && layout->inputs->len > 1;
    return (!copies_source(layout) || empties_staging(layout)) && can_keep_snapshot(layout);
}
