#include "load/handed_on.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/versions.h"
#include "load/columns.h"
#include "load/known.h"
#include "load/strategy.h"
#include "sqlgen/list.h"

static gboolean can_hand_on(const Layout *layout)
{
    return takes_shortcuts(layout) && !layout->partial && !layout->plain;
}

const char *handed_on(const Layout *layout, const Past *past, const Field *field)
{
    Writer *writer = layout->writer;
    /* A fixed column that was added to the target waits for the row's own value. */
    if ((field->role != ROLE_FIXED && field->role != ROLE_INHERIT) || !can_hand_on(layout)
        || fills_until(&past->state.target, field) != MICROS_MIN)
        return NULL;
    SqlList has_value = sql_list(writer);
    sql_add(has_value, has_version(layout));
    sql_add(has_value, version_is_real(layout));
    return sql_piece(writer, "choose", sql_all(has_value), target_column(layout, "d", field->column),
                     work_column(writer, "s", field->column));
}

/* find_hard_keys makes sure that the older versions have that value too. */
static const char *stays_latest(const Layout *layout, const Field *field)
{
    const Column *own = field->column, *followed = field->role == ROLE_LATEST ? field->follows->column : NULL;
    if (!followed || !can_hand_on(layout) || !g_str_equal(own->type, followed->type)
        || g_strcmp0(own->collation, followed->collation))
        return sql_word(layout->writer, "never");
    return same_value(layout->writer, own, target_column(layout, "d", own),
                      work_column(layout->writer, "s", followed));
}

const char *needs_only_current(const Layout *layout, const Past *past)
{
    SqlList terms = sql_list(layout->writer);
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (!field_is_compared(field) && field->role != ROLE_CARRY && !handed_on(layout, past, field))
            sql_add(terms, stays_latest(layout, field));
    }
    return terms.items->len ? sql_all(terms) : NULL;
}
