#include "facts/advice.h"

#include "facts/spans.h"
#include "layout/facts.h"
#include "layout/reading.h"
#include "layout/versions.h"
#include "sqlgen/list.h"

static const char *has_version_of_fact(const Layout *layout, const FactTable *fact, const char *condition)
{
    SqlList terms = sql_list(layout->writer);
    sql_add(terms, fact_has_key_of(layout, fact, "v", TRUE));
    sql_add(terms, version_has_key(layout, "v"));
    sql_add(terms, condition);
    return sql_piece(layout->writer, "fact_has_version", sql_all(terms));
}

static const char *would_be_set(const Layout *layout, const FactTable *fact)
{
    Writer *writer = layout->writer;
    const char *time = fact_time(layout, fact);
    SqlList ways = sql_list(writer), takes = sql_list(writer);
    sql_add(takes, version_takes_facts(layout, "v"));
    sql_add(takes, time ? sql_piece(writer, "is_not_null", time) : NULL);
    if (fact->fact->strict && !layout->plain)
        sql_add(takes,
                sql_piece(writer, "holds_at", time, version_start(layout, "v"), version_is_open(layout, "v"),
                          version_end(layout, "v")));
    sql_add(ways, layout->unknown ? sql_piece(writer, "is_null", fact_pointer(layout, fact)) : NULL);
    sql_add(ways, has_version_of_fact(layout, fact, sql_all(takes)));
    if (fact->fact->infer)
        sql_add(ways,
                sql_piece(writer, "both", has_usable_key(layout, fact),
                          sql_piece(writer, "not", has_version_of_fact(layout, fact, NULL))));
    return sql_piece(writer, "both", fact_is_waiting(layout, fact), sql_any(ways));
}

gboolean any_fact_is_due(const Dimension *dim, gboolean *due, GError **error)
{
    *due = FALSE;
    for (guint i = 0; !*due && i < dim->layout->facts->len; i++) {
        const FactTable *fact = FACT_AT(dim->layout, i);
        if (fact->key
            && !session_has_row(dim->session, sql_table(dim->writer, fact->table),
                                would_be_set(dim->layout, fact), due, error))
            return FALSE;
    }
    return TRUE;
}

static void warn_of_index(const Layout *layout, const FactTable *fact, const GPtrArray *columns,
                          const char *cost, GPtrArray *warnings)
{
    Writer *writer = layout->writer;
    const Column *first = columns->pdata[0];
    SqlList names = sql_list(writer);
    for (guint i = 0; i < columns->len; i++) {
        if (table_has_index_led_by(fact->table, columns->pdata[i]))
            return;
        sql_add(names, sql_name(writer, ((const Column *)columns->pdata[i])->name));
    }
    g_autoptr(Statement) create =
        sql_statement(writer, "create_index", "table", sql_table(writer, fact->table), "index",
                      sql_name(writer, sql_format(writer, "ix_%s_%s", fact->table->name, first->name)),
                      "indexed", sql_commas(names));
    if (create->parts[0])
        g_ptr_array_add(warnings,
                        g_strdup_printf("%s has no index on %s, so %s reads all of it\nhint: %s;",
                                        fact->table->name, first->name, cost, create->parts[0]));
}

void warn_of_fact_indexes(const Layout *layout, GPtrArray *warnings)
{
    for (guint i = 0; i < layout->facts->len; i++) {
        const FactTable *fact = FACT_AT(layout, i);
        g_autoptr(GPtrArray) pointer = g_ptr_array_new();
        g_ptr_array_add(pointer, (gpointer)fact->pointer);
        warn_of_index(layout, fact, pointer, "each run", warnings);
        if (fact->key)
            warn_of_index(layout, fact, fact->key, "each run that changes a key", warnings);
    }
}

/* A time as people would write it, without what guards a run against odd spellings. */
static const char *plain_time(const Layout *layout, const char *owner, const Column *column)
{
    return sql_piece(layout->writer, "plain_time", sql_member(layout->writer, owner, column->name));
}

static const char *is_candidate(const Layout *layout, const Fact *fact, const char *owner)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    for (guint i = 0; i < layout->key_count; i++) {
        const char *name = FIELD_AT(layout, i)->column->name;
        sql_add(terms,
                sql_piece(writer, "equal", sql_member(writer, owner, name),
                          sql_member(writer, "f", fact && fact->key ? fact->key[i] : name)));
    }
    if (layout->unknowns)
        sql_add(terms,
                sql_piece(writer, "not_among", sql_member(writer, owner, layout->surrogate_key->name),
                          layout->unknowns));
    if (layout->plain)
        return sql_all(terms);
    const char *start = plain_time(layout, owner, layout->valid_from),
               *end = plain_time(layout, owner, layout->valid_to);
    sql_add(terms,
            sql_piece(writer, layout->job->target.valid_to.inclusive ? "null_or_at_least" : "null_or_after",
                      end, start));
    sql_add(terms, version_is_live(layout, owner));
    return sql_all(terms);
}

Statement *lookup_statement(const Layout *layout, const FactTable *table)
{
    g_assert(layout->plain || (layout->valid_from && layout->valid_to));
    g_assert(layout->surrogate_key || !(layout->unknown || layout->unknowns));
    Writer *writer = layout->writer;
    Fact fact = table ? *table->fact : (Fact){.at = "event_time"};
    for (guint i = 0; table && table->key && i < layout->key_count; i++) {
        fact.key = i ? fact.key : writer_own(writer, g_new0(char *, layout->key_count + 1), g_free);
        fact.key[i] = ((const Column *)table->key->pdata[i])->name;
    }
    const char *time = fact.at
        ? sql_piece(writer, "plain_time", table ? sql_member(writer, "f", table->at->name) : "f.event_time")
        : NULL;
    const char *found = layout->surrogate_key ? writer_value(writer, "d_surrogate")
        : layout->valid_from                  ? writer_value(writer, "d_from")
                                              : writer_value(writer, "d_key");
    const char *holds = layout->plain ? sql_word(writer, "always")
        : fact.strict
        ? holds_at(
            layout,
            tick_in(layout, table->at, time_in(layout, table->at, sql_member(writer, "f", table->at->name))))
        : sql_inline(writer,
                     sql_statement(writer, time ? "lookup_by_time" : "lookup_newest", "start",
                                   plain_time(layout, "d", layout->valid_from), "other_start",
                                   plain_time(layout, "v", layout->valid_from), "time", time ? time : "",
                                   "candidate", is_candidate(layout, &fact, "v")));
    return sql_statement(
        writer, "lookup", "table", table ? sql_table(writer, table->table) : "facts", "found",
        layout->unknown ? sql_piece(writer, "as", sql_piece(writer, "first_of", found, layout->unknown),
                                    sql_name(writer, layout->surrogate_key->name))
                        : found,
        "same_key", is_candidate(layout, &fact, "d"), "holds", holds);
}
