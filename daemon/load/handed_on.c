#include "load/handed_on.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/versions.h"
#include "load/columns.h"
#include "load/known.h"
#include "sqlgen/list.h"

static gboolean can_hand_on(const Layout *layout)
{
    return takes_shortcuts(layout) && !layout->partial && !layout->plain;
}

/* The timeline has rules of its own for tombstones, and for the previous value of an overwritten column. */
static gboolean hands_on_previous(const Layout *layout, const Field *field)
{
    return field->role == ROLE_PREVIOUS && field->follows->role == ROLE_TRACK
        && columns_share_type(field->column, field->follows->column) && can_hand_on(layout)
        && layout->valid_from && layout->valid_to && !layout->deleted.column;
}

static const char *next_previous(const Layout *layout, const Field *field)
{
    Writer *writer = layout->writer;
    const Column *followed = field->follows->column;
    const char *held = target_column(layout, "d", followed);
    return sql_piece(writer, "choose", same_value(writer, followed, held, work_column(writer, "s", followed)),
                     target_column(layout, "d", field->column), held);
}

const char *handed_on(const Layout *layout, const Past *past, const Field *field)
{
    Writer *writer = layout->writer;
    /* A fixed column that was added to the target waits for the row's own value. */
    gboolean is_kept = (field->role == ROLE_FIXED || field->role == ROLE_INHERIT) && can_hand_on(layout)
        && fills_until(&past->state.target, field) == MICROS_MIN;
    if (!is_kept && !hands_on_previous(layout, field))
        return NULL;
    SqlList has_value = sql_list(writer);
    sql_add(has_value, has_version(layout));
    sql_add(has_value, version_is_real(layout));
    return sql_piece(writer, "choose", sql_all(has_value),
                     is_kept ? target_column(layout, "d", field->column) : next_previous(layout, field),
                     work_column(writer, "s", field->column));
}

gboolean can_follow_in_sql(const Layout *layout, const Field *field)
{
    return hands_on_previous(layout, field)
        || (field->role == ROLE_LATEST && can_hand_on(layout)
            && columns_share_type(field->column, field->follows->column));
}

gboolean knows_next_version(const Layout *layout, const Past *past)
{
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (!field_is_compared(field) && field->role != ROLE_CARRY && !handed_on(layout, past, field)
            && !can_follow_in_sql(layout, field))
            return FALSE;
    }
    return TRUE;
}

const char *latest_values_stay(const Layout *layout)
{
    SqlList terms = sql_list(layout->writer);
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (field->role == ROLE_LATEST && can_follow_in_sql(layout, field))
            sql_add(terms,
                    same_value(layout->writer, field->column, target_column(layout, "d", field->column),
                               work_column(layout->writer, "s", field->follows->column)));
    }
    return terms.items->len ? sql_all(terms) : NULL;
}

static const char *differs_from_current(const Layout *layout, const Column *of_closed,
                                        const Column *of_current)
{
    return sql_piece(layout->writer, "not_known",
                     same_value(layout->writer, of_current, target_column(layout, "v", of_closed),
                                target_column(layout, "d", of_current)));
}

Statement *find_wrong_previous(const Layout *layout)
{
    Writer *writer = layout->writer;
    SqlList wrong = sql_list(writer);
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (!hands_on_previous(layout, field))
            continue;
        const Column *own = field->column, *followed = field->follows->column;
        sql_add(wrong,
                sql_piece(writer, "previous_is_wrong", version_end(layout, "v"),
                          differs_from_current(layout, followed, followed),
                          differs_from_current(layout, followed, own),
                          differs_from_current(layout, own, own)));
    }
    if (!wrong.items->len)
        return NULL;
    const char *was_live =
        sql_piece(writer, "both", sql_piece(writer, "not_known", version_is_open(layout, "v")),
                  sql_piece(writer, "is_not_empty", sql_word(writer, "never"), version_start(layout, "v"),
                            version_end(layout, "v")));
    return sql_statement(writer, "find_wrong_previous", "c_key", key_columns(layout, "c"), "v_is_c",
                         target_key_equals(layout, "v", "c"), "was_live", was_live, "wrong", sql_any(wrong),
                         "searched", target_for_keys_of(layout, writer_value(writer, "rows")));
}
