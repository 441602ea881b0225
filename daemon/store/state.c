#include "store/state.h"

#include "base/error.h"
#include "base/names.h"

#include <stddef.h>

typedef enum { AS_NUMBER, AS_TIME, AS_TRUTH, AS_TEXT, AS_JSON, AS_RECORD } Spelling;

typedef struct Member {
    const char *name;
    Spelling spelling;
    size_t offset;
    const struct Member *members; /* of AS_RECORD */
    size_t size;
} Member;

#define MEMBER(Record, member, how) .name = #member, .spelling = how, .offset = offsetof(Record, member)

static const Member target_members[] = {{MEMBER(TargetState, step, AS_NUMBER)},
                                        {MEMBER(TargetState, generation, AS_NUMBER)},
                                        {MEMBER(TargetState, undo_floor, AS_NUMBER)},
                                        {MEMBER(TargetState, last_drop, AS_NUMBER)},
                                        {MEMBER(TargetState, last_key, AS_NUMBER)},
                                        {MEMBER(TargetState, writes, AS_NUMBER)},
                                        {MEMBER(TargetState, erased_columns, AS_NUMBER)},
                                        {MEMBER(TargetState, had_rows, AS_TRUTH)},
                                        {MEMBER(TargetState, only_others_wrote, AS_TRUTH)},
                                        {MEMBER(TargetState, taken_over, AS_TIME)},
                                        {MEMBER(TargetState, newest_row, AS_TIME)},
                                        {MEMBER(TargetState, columns, AS_JSON)},
                                        {MEMBER(TargetState, fills, AS_JSON)},
                                        {0}};

static const Member progress_members[] = {
    {MEMBER(Progress, target, AS_TEXT)},      {MEMBER(Progress, generation, AS_NUMBER)},
    {MEMBER(Progress, watermark, AS_TEXT)},   {MEMBER(Progress, watermark_of, AS_TEXT)},
    {MEMBER(Progress, read_as, AS_TEXT)},     {MEMBER(Progress, keeps_marks, AS_TRUTH)},
    {MEMBER(Progress, dates, AS_JSON)},       {MEMBER(Progress, feeds, AS_JSON)},
    {MEMBER(Progress, facts, AS_JSON)},       {MEMBER(Progress, facts_at, AS_NUMBER)},
    {MEMBER(Progress, dates_since, AS_TIME)}, {MEMBER(Progress, checksum, AS_TEXT)},
    {MEMBER(Progress, snapshot_at, AS_TIME)}, {0}};

static const Member inserted_members[] = {{MEMBER(Inserted, first, AS_NUMBER)},
                                          {MEMBER(Inserted, last, AS_NUMBER)},
                                          {MEMBER(Inserted, count, AS_NUMBER)},
                                          {MEMBER(Inserted, digests, AS_JSON)},
                                          {0}};

static const Member undo_members[] = {
    {MEMBER(UndoState, inserted, AS_RECORD), inserted_members, sizeof(Inserted)},
    {MEMBER(UndoState, target, AS_RECORD), target_members, sizeof(TargetState)},
    {MEMBER(UndoState, job, AS_RECORD), progress_members, sizeof(Progress)},
    {MEMBER(UndoState, columns, AS_JSON)},
    {MEMBER(UndoState, backfilled, AS_JSON)},
    {MEMBER(UndoState, deleted_staging, AS_TRUTH)},
    {MEMBER(UndoState, removed, AS_TRUTH)},
    {MEMBER(UndoState, repair, AS_TRUTH)},
    {0}};

/* A member that has no value is left out. */
static json_t *encode(const Member *members, const void *record)
{
    json_t *object = record ? json_object() : NULL;
    for (const Member *member = members; record && member->name; member++) {
        const void *slot = (const char *)record + member->offset;
        json_t *value = NULL;
        if (member->spelling == AS_NUMBER || member->spelling == AS_TIME)
            value = *(const gint64 *)slot == (member->spelling == AS_TIME ? MICROS_MIN : 0)
                ? NULL
                : json_integer(*(const gint64 *)slot);
        else if (member->spelling == AS_TRUTH)
            value = *(const gboolean *)slot ? json_true() : NULL;
        else if (member->spelling == AS_TEXT)
            value = json_string(*(const char *const *)slot);
        else
            value = member->members ? encode(member->members, *(void *const *)slot)
                                    : json_incref(*(json_t *const *)slot);
        json_object_set_new(object, member->name, value);
    }
    return object;
}

/* The record points into the object, which may be NULL. */
static void *decode(Writer *writer, const Member *members, const json_t *object, void *record)
{
    for (const Member *member = members; member->name; member++) {
        void *slot = (char *)record + member->offset;
        json_t *value = json_object_get(object, member->name);
        if (member->spelling == AS_NUMBER || member->spelling == AS_TIME)
            *(gint64 *)slot = !value && member->spelling == AS_TIME ? MICROS_MIN : json_integer_value(value);
        else if (member->spelling == AS_TRUTH)
            *(gboolean *)slot = json_is_true(value);
        else if (member->spelling == AS_TEXT)
            *(const char **)slot = json_string_value(value);
        else
            *(void **)slot = value && member->members
                ? decode(writer, member->members, value, writer_own(writer, g_malloc0(member->size), g_free))
                : value;
    }
    return record;
}

json_t *state_keep(Writer *writer, json_t *value)
{
    return writer_own(writer, value, json_decref);
}

static Statement *about_state(const Store *store, const char *statement, const char *table, const char *name,
                              const char *state)
{
    Writer *writer = store->writer;
    return sql_statement(writer, statement, "table",
                         writer_value(writer, sql_format(writer, "%s_table", table)), "column",
                         g_str_equal(table, "targets") ? "target" : "job", "name", sql_text(writer, name),
                         "state", sql_text(writer, state));
}

static gboolean read_row(const Store *store, const char *table, const char *name, json_t **state,
                         GError **error)
{
    Writer *writer = store->writer;
    g_autofree char *text = NULL;
    if (session_needs(store->session, store_has_table(store, sql_format(writer, "scdd_%s", table)))
        && !session_text(store->session, about_state(store, "read_state", table, name, NULL), &text, error))
        return FALSE;
    *state = text ? state_keep(writer, json_loads(text, 0, NULL)) : NULL;
    return !text || json_is_object(*state)
        || error_set(error, ERROR_FAILED, "the state of %s in scdd_%s is not the JSON that scdd wrote", name,
                     table);
}

/* Takes the state. */
static gboolean write_row(const Store *store, const char *table, const char *name, json_t *state,
                          GError **error)
{
    json_t *before = NULL;
    g_autofree char *text = json_dumps(state_keep(store->writer, state), JSON_COMPACT);
    return read_row(store, table, name, &before, error)
        && (!session_needs(store->session, !before)
            || session_do(store->session, about_state(store, "add_state", table, name, text), error))
        && (!session_needs(store->session, before && !json_equal(before, state))
            || session_do(store->session, about_state(store, "write_state", table, name, text), error));
}

Progress no_progress(const Store *store, const TargetState *target)
{
    return (Progress){sql_format(store->writer, "%s", store->home->name), target->generation,
                      .snapshot_at = MICROS_MIN, .dates_since = MICROS_MIN};
}

gboolean state_read_progress(const Store *store, const char *job, Progress *progress, GError **error)
{
    json_t *stored = NULL;
    return read_row(store, "jobs", job, &stored, error)
        && decode(store->writer, progress_members, stored, progress);
}

gboolean state_read(const Store *store, State *state, GError **error)
{
    json_t *target = NULL;
    if (!read_row(store, "targets", store->home->name, &target, error)
        || !state_read_progress(store, store->job_name, &state->progress, error))
        return FALSE;
    decode(store->writer, target_members, target, &state->target);

    if (g_strcmp0(state->progress.target, store->home->name) != 0
        || state->progress.generation != state->target.generation)
        state->progress = no_progress(store, &state->target);
    return TRUE;
}

gboolean state_write_target(const Store *store, const TargetState *state, GError **error)
{
    return write_row(store, "targets", store->home->name, encode(target_members, state), error);
}

gboolean state_write_progress(const Store *store, const char *job, const Progress *progress, GError **error)
{
    return write_row(store, "jobs", job, encode(progress_members, progress), error);
}

gboolean state_drop_target(const Store *store, GError **error)
{
    return session_do(store->session, about_state(store, "drop_state", "targets", store->home->name, NULL),
                      error);
}

static void rename_in(json_t *names, const char *former, json_t *name)
{
    const char *key;
    json_t *value;
    void *next;
    for (size_t i = 0; i < json_array_size(names); i++)
        if (names_alike(json_string_value(json_array_get(names, i)), former))
            json_array_set(names, i, name);
    json_object_foreach_safe(names, next, key, value)
    {
        if (!names_alike(key, former) || g_str_equal(key, json_string_value(name)))
            continue;
        json_object_set(names, json_string_value(name), value);
        json_object_del(names, key);
    }
}

void rename_stored_columns(json_t *stored, json_t *names)
{
    const char *former;
    json_t *name;
    json_object_foreach(names, former, name)
    {
        rename_in(json_object_get(stored, "columns"), former, name);
        rename_in(json_object_get(stored, "fills"), former, name);
        rename_in(json_object_get(json_object_get(stored, "inserted"), "digests"), former, name);
    }
    if (json_object_get(stored, "target"))
        rename_stored_columns(json_object_get(stored, "target"), names);
}

void forget_stored_digests(json_t *stored, json_t *names)
{
    for (void *name = json_object_iter(names); name; name = json_object_iter_next(names, name))
        json_object_del(json_object_get(json_object_get(stored, "inserted"), "digests"),
                        json_object_iter_key(name));
}

gboolean state_rename_columns(const Store *store, json_t *names, GError **error)
{
    json_t *stored;
    if (!read_row(store, "targets", store->home->name, &stored, error))
        return FALSE;
    rename_stored_columns(stored, names);
    return !stored || write_row(store, "targets", store->home->name, json_incref(stored), error);
}

void state_add_target(const Store *store)
{
    json_t *state = NULL;
    if (read_row(store, "targets", store->home->name, &state, NULL) && !state)
        write_row(store, "targets", store->home->name, json_object(), NULL);
}

Progress progress_of_feed(Writer *writer, const Progress *progress, const char *feed)
{
    return feed ? *(Progress *)decode(writer, progress_members, json_object_get(progress->feeds, feed),
                                      &(Progress){0})
                : *progress;
}

void progress_set_feed(Writer *writer, Progress *progress, const char *feed, const Progress *own)
{
    if (!feed) {
        *progress = *own;
        return;
    }
    progress->feeds = state_keep(writer, progress->feeds ? json_copy(progress->feeds) : json_object());
    json_object_set_new(progress->feeds, feed, encode(progress_members, own));
}

gboolean progress_equal(const Progress *one, const Progress *other)
{
    json_auto_t *first = encode(progress_members, one), *second = encode(progress_members, other);
    return json_equal(first, second);
}

char *undo_state_text(const UndoState *state)
{
    json_auto_t *object = encode(undo_members, state);
    return json_object_size(object) ? json_dumps(object, JSON_COMPACT) : NULL;
}

UndoState undo_state_parse(Writer *writer, const char *text)
{
    return *(UndoState *)decode(writer, undo_members,
                                text ? state_keep(writer, json_loads(text, 0, NULL)) : NULL, &(UndoState){0});
}

gboolean pause_read(const Store *store, gboolean *paused, GError **error)
{
    json_t *pause = NULL;
    gboolean read = read_row(store, "pauses", store->job_name, &pause, error);
    *paused = pause != NULL;
    return read;
}

gboolean pause_write(const Store *store, const char *job, gboolean paused, GError **error)
{
    return paused ? write_row(store, "pauses", job, json_object(), error)
                  : session_do(store->session, about_state(store, "drop_state", "pauses", job, NULL), error);
}
