#include "layout/facts.h"

#include "base/error.h"
#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/reading.h"
#include "layout/versions.h"
#include "sqlgen/list.h"

#include <string.h>

static gboolean misfit(const FactTable *fact, const char *setting, const Column *column, const char *wanted,
                       GError **error)
{
    error_set(error, ERROR_WRONG, "facts.%s: column %s of %s is %s, not %s", setting, column->name,
              fact->table->name, column->type, wanted);
    return error_hint(error, "name another column, or change its type");
}

static gboolean is_whole_number(const Column *column)
{
    return column->kind == KIND_INTEGER
        || (column->kind == KIND_DECIMAL && !column->digits && strchr(column->type, '('));
}

/* An engine would compare other pairs only by guessing. */
static gboolean are_comparable(const Layout *layout, const Column *one, const Column *other)
{
    gboolean is_loose = dialect_can(writer_dialect(layout->writer), "loose_types");
    if (is_loose)
        return !(kind_is_text(one->kind) && kind_is_number(other->kind))
            && !(kind_is_number(one->kind) && kind_is_text(other->kind));
    return one->kind == other->kind || (kind_is_text(one->kind) && kind_is_text(other->kind))
        || (is_whole_number(one) && is_whole_number(other));
}

static const Column *bind_like(const Layout *layout, const FactTable *fact, const char *setting,
                               const char *name, const Column *like, GError **error)
{
    const Column *column = find_named_column(fact->table, fact->table->name,
                                             sql_format(layout->writer, "facts.%s", setting), name, error);
    return column
            && (are_comparable(layout, column, like)
                || misfit(fact, setting, column,
                          sql_format(layout->writer, "like %s in %s, which is %s", like->name,
                                     layout->target->name, like->type),
                          error))
        ? column
        : NULL;
}

static gboolean bind_fact(const Layout *layout, FactTable *fact, GError **error)
{
    const Fact *named = fact->fact;
    if (!(fact->pointer =
              bind_like(layout, fact, "surrogate_key", named->surrogate_key, layout->surrogate_key, error)))
        return FALSE;
    if (fact->pointer->generated)
        return misfit(fact, "surrogate_key", fact->pointer, "one that can be written", error);
    fact->key = named->key ? writer_own(layout->writer, g_ptr_array_new(), g_ptr_array_unref) : NULL;
    for (guint i = 0; named->key && i < layout->key_count; i++) {
        const Column *column =
            bind_like(layout, fact, "key", named->key[i], FIELD_AT(layout, i)->column, error);
        if (!column)
            return FALSE;
        g_ptr_array_add(fact->key, (gpointer)column);
    }
    if (!named->at
        || !(fact->at = find_named_column(fact->table, fact->table->name, "facts.at", named->at, error)))
        return !named->at;
    gboolean is_text = dialect_can(writer_dialect(layout->writer), "times_are_text");
    return (is_text ? !kind_is_number(fact->at->kind)
                    : kind_is_time(fact->at->kind) || kind_is_text(fact->at->kind))
        || misfit(fact, "at", fact->at, "a time", error);
}

static gboolean check_value(const Layout *layout, const Column *column, const char *value, GError **error)
{
    gboolean fits = value ? literal_for(layout->writer, column, value)
            && !(column->length && g_utf8_strlen(value, -1) > column->length)
                          : !column->required;
    return fits
        || error_set(error, ERROR_WRONG, "target.unknown: column %s of %s is %s, and cannot hold %s",
                     column->name, layout->target->name, column->type,
                     value ? sql_format(layout->writer, "\"%s\"", value) : "NULL");
}

static gboolean bind_unknown(Layout *layout, GError **error)
{
    const GPtrArray *rows = layout->job->target.unknown;
    SqlList keys = sql_list(layout->writer);
    for (guint i = 0; rows && i < rows->len; i++) {
        const Unknown *unknown = rows->pdata[i];
        if (!check_value(layout, layout->surrogate_key, unknown->surrogate_key, error))
            return FALSE;
        sql_add(keys, literal_for(layout->writer, layout->surrogate_key, unknown->surrogate_key));
        for (guint j = 0; unknown->values && j < unknown->values->len; j++) {
            const Pair *pair = unknown->values->pdata[j];
            const Column *column = find_named_column(layout->target, layout->target->name,
                                                     "target.unknown.values", pair->name, error);
            if (!column || !check_value(layout, column, pair->value, error))
                return FALSE;
        }
    }
    layout->unknown = rows ? keys.items->pdata[0] : NULL;
    layout->unknowns = rows ? sql_commas(keys) : NULL;
    return TRUE;
}

gboolean bind_facts(Layout *layout, const GPtrArray *tables, GError **error)
{
    layout->facts = writer_own(layout->writer, g_array_new(FALSE, FALSE, sizeof(FactTable)), g_array_unref);
    if ((tables || layout->job->target.unknown) && !layout->surrogate_key) {
        error_set(error, ERROR_WRONG, "%s needs a surrogate key, which %s lacks",
                  tables ? "facts" : "target.unknown", layout->target->name);
        return error_hint(error, "name its column under target.surrogate_key");
    }
    for (guint i = 0; tables && i < tables->len; i++) {
        FactTable fact = {.fact = layout->job->facts->pdata[i], .table = tables->pdata[i]};
        if (!bind_fact(layout, &fact, error))
            return FALSE;
        g_array_append_val(layout->facts, fact);
    }
    return bind_unknown(layout, error);
}

const char *fact_pointer(const Layout *layout, const FactTable *fact)
{
    return sql_member(layout->writer, "d", fact->pointer->name);
}

const char *fact_key(const Layout *layout, const FactTable *fact, const char *owner, guint position)
{
    Writer *writer = layout->writer;
    const Column *own = fact->key->pdata[position], *theirs = FIELD_AT(layout, position)->column;
    const char *value = sql_member(writer, owner, own->name);
    const char *collation = theirs->collation ? theirs->collation : sql_word(writer, "usual_collation");
    if (!kind_is_text(own->kind) || g_strcmp0(own->collation, theirs->collation) == 0 || !*collation)
        return value;
    return sql_piece(writer, "with_collation", value, collation,
                     sql_format(writer, "%.*s", (int)strcspn(collation, "_"), collation));
}

const char *fact_has_key_of(const Layout *layout, const FactTable *fact, const char *owner,
                            gboolean in_target)
{
    SqlList terms = sql_list(layout->writer);
    for (guint i = 0; i < layout->key_count; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        sql_add(terms,
                sql_piece(layout->writer, "equal",
                          in_target ? target_column(layout, owner, column)
                                    : work_column(layout->writer, owner, column),
                          fact_key(layout, fact, "d", i)));
    }
    return sql_all(terms);
}

const char *fact_time(const Layout *layout, const FactTable *fact)
{
    return fact->at ? tick_in(layout, fact->at,
                              time_in(layout, fact->at, sql_member(layout->writer, "d", fact->at->name)))
                    : NULL;
}

const char *fact_is_waiting(const Layout *layout, const FactTable *fact)
{
    return layout->unknown
        ? sql_piece(layout->writer, "null_or_equal", fact_pointer(layout, fact), layout->unknown)
        : sql_piece(layout->writer, "is_null", fact_pointer(layout, fact));
}

const char *fact_is_set(const Layout *layout, const FactTable *fact)
{
    return layout->unknowns
        ? sql_piece(layout->writer, "not_among", fact_pointer(layout, fact), layout->unknowns)
        : sql_piece(layout->writer, "is_not_null", fact_pointer(layout, fact));
}

const char *version_takes_facts(const Layout *layout, const char *owner)
{
    Writer *writer = layout->writer;
    if (layout->plain)
        return version_is_open(layout, owner);
    SqlList terms = sql_list(writer);
    sql_add(terms,
            sql_piece(writer, "is_not_empty", version_is_open(layout, owner), version_start(layout, owner),
                      version_end(layout, owner)));
    sql_add(terms, version_is_live(layout, owner));
    return sql_all(terms);
}
