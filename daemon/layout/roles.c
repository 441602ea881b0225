#include "layout/roles.h"

#include "base/error.h"
#include "base/names.h"
#include "layout/columns.h"

typedef struct {
    const char *setting;
    Role role;
    GStrv names;
} RoleList;

enum { ROLE_LISTS = 8 };

static void list_roles(const Job *job, RoleList *lists)
{
    const RoleList all[ROLE_LISTS] = {
        {"key", ROLE_KEY, job->key},
        {"track", ROLE_TRACK, job->track},
        {"overwrite", ROLE_OVERWRITE, job->overwrite},
        {"overwrite_current", ROLE_OVERWRITE_CURRENT, job->overwrite_current},
        {"fixed", ROLE_FIXED, job->fixed},
        {"carry", ROLE_CARRY, job->carry},
        {"inherit", ROLE_INHERIT, job->inherit},
        {"ignore", ROLE_IGNORE, job->ignore},
    };
    for (int i = 0; i < ROLE_LISTS; i++)
        lists[i] = all[i];
}

static gboolean two_roles(const char *name, const char *setting, GError **error)
{
    error_set(error, ERROR_WRONG, "column %s has two roles, one of them %s", name, setting);
    return error_hint(error, "name it once");
}

/* The field for the target's column of that name, which is designed after `like` if the target lacks it. */
static Field *place(Layout *layout, Role role, const char *name, const Column *like, const char *setting,
                    GError **error)
{
    Table *target = layout->target;
    gboolean ambiguous = FALSE;
    const Column *column = target->exists ? table_find(target, name, &ambiguous) : table_column(target, name);
    if (ambiguous || (!column && !like)) {
        find_named_column(target, target->name, setting, name, error);
        return NULL;
    }
    if (column && (layout_is_own(layout, column) || layout_field_of(layout, column))) {
        two_roles(name, setting, error);
        return NULL;
    }
    if (column && column->generated && role != ROLE_KEY) {
        error_set(error, ERROR_WRONG, "%s: column %s of %s is generated, so it cannot be written", setting,
                  name, target->name);
        error_hint(error, "list it under `ignore`");
        return NULL;
    }
    if (!column && target->exists
        && (role == ROLE_KEY || layout->job->target.new_columns != NEW_COLUMNS_ADD)) {
        error_set(error, ERROR_WRONG, "the job loads column %s, which %s lacks", name, target->name);
        if (role == ROLE_KEY)
            error_hint(error, "give the key the target's name for it under `compute`");
        else
            error_hint(error, "add the column, list it under `ignore`, or set target.new_columns: add");
        return NULL;
    }
    Field *field = layout_add_field(layout, role, column ? column : table_add_like(target, name, like));
    field->absent = !column;
    return field;
}

static gboolean bind_key(Layout *layout, GError **error)
{
    for (GStrv name = layout->job->key; *name; name++) {
        const Column *like = NULL;
        for (guint i = layout->inputs->len; i-- > 0;)
            if (!(like = find_named_column(INPUT_AT(layout, i)->shape, input_name(INPUT_AT(layout, i)), "key",
                                           *name, error)))
                return FALSE;
        if (!place(layout, ROLE_KEY, like ? like->name : *name, like, "key", error))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_in_some_source(const Layout *layout, const char *setting, const char *name,
                                     GError **error)
{
    for (guint i = 0; i < layout->inputs->len; i++)
        if (table_find(INPUT_AT(layout, i)->shape, name, NULL))
            return TRUE;
    const Input *first = INPUT_AT(layout, 0);
    return find_named_column(first->shape, layout->job->source ? input_name(first) : "each source", setting,
                             name, error)
        != NULL;
}

static const RoleList *listed_role(const RoleList *lists, const Input *input, const Column *column)
{
    for (int i = 0; i < ROLE_LISTS; i++)
        for (GStrv name = lists[i].names; name && *name; name++)
            if (names_alike(*name, column->name) && table_find(input->shape, *name, NULL) == column)
                return &lists[i];
    return NULL;
}

static gboolean is_derived(const Job *job, const char *name)
{
    GPtrArray *lists[] = {job->previous, job->latest};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0; lists[i] && j < lists[i]->len; j++)
            if (names_alike(((Pair *)lists[i]->pdata[j])->name, name))
                return TRUE;
    return FALSE;
}

static Role usual_role(const Layout *layout, const Input *input, const Column *column)
{
    const Column *paired = table_find(layout->target, column->name, NULL);
    gboolean stored = paired && layout->target->exists;
    if (layout_is_own(layout, paired) || (stored && paired->generated)
        || is_derived(layout->job, column->name))
        return ROLE_IGNORE;
    if (layout->feed == FEED_INTERVALS && (column == input->time || column == input->end))
        return ROLE_IGNORE;
    if (keeps_the_books(input, column))
        return stored ? ROLE_CARRY : ROLE_IGNORE;
    if (column->hidden)
        return ROLE_IGNORE;
    if (!layout->job->track)
        return ROLE_TRACK;
    if (layout->plain)
        return ROLE_OVERWRITE;
    return stored || !layout->target->exists ? ROLE_CARRY : ROLE_IGNORE;
}

/* One feed's time or order is not loaded into a column that another feed has as data. */
static gboolean is_data_elsewhere(const Layout *layout, const Input *input, const Column *column)
{
    for (guint i = 0; layout->job->feeds && keeps_the_books(input, column) && i < layout->inputs->len; i++) {
        const Column *namesake = table_find(INPUT_AT(layout, i)->shape, column->name, NULL);
        if (namesake && !keeps_the_books(INPUT_AT(layout, i), namesake))
            return TRUE;
    }
    return FALSE;
}

static gboolean bind_loaded(Layout *layout, const RoleList *lists, const Input *input, GError **error)
{
    for (guint i = 0; i < input->shape->columns->len; i++) {
        const Column *column = table_column_at(input->shape, i);
        const RoleList *listed = listed_role(lists, input, column);
        Role role = listed ? listed->role : usual_role(layout, input, column);
        if (role == ROLE_KEY || role > ROLE_CARRY)
            continue;
        Field *taken = layout_field_of(layout, table_find(layout->target, column->name, NULL));
        if (!listed && is_data_elsewhere(layout, input, column))
            continue;
        if (taken && taken->part != input->part && layout->job->feeds) {
            g_ptr_array_add(taken->inputs, (gpointer)input);
            continue;
        }
        if (taken && taken->part != input->part) {
            error_set(error, ERROR_WRONG, "column %s is in both %s and %s", column->name,
                      input_name(INPUT_AT(layout, taken->part)), input_name(input));
            return error_hint(error,
                              "list it under `ignore`, and bring back the one that you want under a new name "
                              "with `compute`");
        }
        Field *field =
            place(layout, role, column->name, column, listed ? listed->setting : "the source", error);
        if (!field)
            return FALSE;
        field->part = input->part;
        g_ptr_array_add(field->inputs, (gpointer)input);
    }
    return TRUE;
}

static Field *find_loaded(const Layout *layout, const char *setting, const char *name, GError **error)
{
    if (!check_in_some_source(layout, setting, name, error))
        return NULL;
    return layout_field_of(layout, table_find(layout->target, name, NULL));
}

static gboolean bind_followers(Layout *layout, Role role, const char *setting, const GPtrArray *pairs,
                               GError **error)
{
    for (guint i = 0; pairs && i < pairs->len; i++) {
        const Pair *pair = pairs->pdata[i];
        g_autoptr(GError) missing = NULL;
        const Field *followed = find_loaded(layout, setting, pair->value, &missing);
        if (missing) {
            g_propagate_error(error, g_steal_pointer(&missing));
            return FALSE;
        }
        if (!followed || followed->role == ROLE_KEY || followed->role > ROLE_OVERWRITE_CURRENT) {
            error_set(error, ERROR_WRONG, "%s: column %s is never compared, so %s cannot follow it", setting,
                      pair->value, pair->name);
            return error_hint(error, "list %s under `track` or `overwrite`", pair->value);
        }
        Field *field = place(layout, role, pair->name, followed->column, setting, error);
        if (!field)
            return FALSE;
        field->follows = followed;
        field->part = followed->part;
    }
    return TRUE;
}

static gboolean bind_inherited(Layout *layout, GError **error)
{
    for (GStrv name = layout->job->inherit; name && *name; name++) {
        /* A new table can still get the column, if the source tells its type. */
        const Column *like =
            layout->target->exists ? NULL : table_find(INPUT_AT(layout, 0)->shape, *name, NULL);
        if (!place(layout, ROLE_INHERIT, *name, like, "inherit", error))
            return FALSE;
    }
    return TRUE;
}

static gboolean bind_scope(const Layout *layout, GError **error)
{
    for (GStrv name = layout->job->source ? layout->job->source->scope : NULL; name && *name; name++) {
        if (!check_in_some_source(layout, "scope", *name, error))
            return FALSE;
        Field *field = find_loaded(layout, "scope", *name, NULL);
        if (!field || (field->role > ROLE_TRACK && !(layout->plain && field->role == ROLE_OVERWRITE))) {
            error_set(error, ERROR_WRONG, "scope: column %s is neither tracked nor part of the key", *name);
            return error_hint(error, "list it under `track`");
        }
        field->in_scope = TRUE;
    }
    return TRUE;
}

gboolean bind_fields(Layout *layout, GError **error)
{
    if (!bind_key(layout, error))
        return FALSE;
    if (!layout->inputs->len)
        return TRUE;
    RoleList lists[ROLE_LISTS];
    list_roles(layout->job, lists);
    for (int i = 0; lists[i].role <= ROLE_CARRY; i++)
        for (GStrv name = lists[i].names; name && *name; name++)
            if (!check_in_some_source(layout, lists[i].setting, *name, error))
                return FALSE;
    for (guint i = 0; i < layout->inputs->len; i++)
        if (!bind_loaded(layout, lists, INPUT_AT(layout, i), error))
            return FALSE;
    return bind_inherited(layout, error)
        && bind_followers(layout, ROLE_PREVIOUS, "previous", layout->job->previous, error)
        && bind_followers(layout, ROLE_LATEST, "latest", layout->job->latest, error)
        && bind_scope(layout, error);
}
