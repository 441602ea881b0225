#include "load/faults.h"

#include "base/duration.h"
#include "sqlgen/list.h"

static const char *time_columns(const Dimension *dim, const Input *input)
{
    const Column *times[] = {input->time, input->end, input->snapshot_at};
    SqlList names = sql_list(dim->writer);
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        sql_add(names, times[i] ? times[i]->name : NULL);
    return sql_join(names, " or ");
}

static const char *order_columns(const Dimension *dim, const Input *input)
{
    SqlList names = sql_list(dim->writer);
    for (guint i = 0; i < input->order->len; i++)
        sql_add(names, ((const Column *)input->order->pdata[i])->name);
    return sql_join(names, ", ");
}

const char *explain_fault(const Dimension *dim, const Input *input, Fault fault, const char **cure)
{
    Writer *writer = dim->writer;
    *cure = "correct the rows";
    if (fault >= FAULT_REFUSED) {
        const Column *column = table_column_at(input->shape, fault - FAULT_REFUSED);
        *cure = "correct the rows, convert the column under `compute`";
        return sql_format(writer, "a value in column %s that the target's type %s refuses", column->name,
                          table_find(dim->layout->target, column->name, NULL)->type);
    }
    if (fault >= FAULT_UNFIT) {
        const Column *column = table_column_at(input->shape, fault - FAULT_UNFIT);
        *cure = "correct the rows, or convert the column under `compute`";
        return sql_format(writer, "a value in column %s that cannot be brought unchanged from %s into %s",
                          column->name, input->source->connection->name, column->type);
    }
    if (fault >= FAULT_COLUMNS) {
        const Field *field = FIELD_AT(dim->layout, (fault - FAULT_COLUMNS) / 2);
        const Column *column = field->column;
        if (fault % 2 == 0 && field->silence) {
            *cure = "load them together with a row that gives the column, let it take NULL";
            return sql_format(writer, "no value yet for column %s, which is NOT NULL in the target",
                              column->name);
        }
        if (fault % 2 == 0)
            return sql_format(writer,
                              field->role == ROLE_KEY ? "NULL in the key column %s"
                                                      : "NULL in column %s, which is NOT NULL in the target",
                              column->name);
        *cure = "widen the target's column";
        return sql_format(writer, "a value too long for column %s, which is %s", column->name, column->type);
    }
    g_autofree char *window = duration_format(MAX(dim->job->late_window, 0));
    switch (fault) {
    case FAULT_NO_SEQUENCE:
        return sql_format(writer, "NULL in its sequence, %s", order_columns(dim, input));
    case FAULT_RENUMBERED:
        *cure = sql_format(
            writer, "if the numbering has started anew, as after a failover, use `scdd run %s --force`",
            dim->job->name);
        return sql_format(
            writer, "a number in %s that its key has passed, though it is dated after that key's newest row",
            order_columns(dim, input));
    case FAULT_NO_TIME:
        *cure = input->time && !input->time->unit && !*input->time->type
            ? "correct the rows, give changed_at a `unit` if they count from 1970"
            : *cure;
        return sql_format(writer, "a NULL or unreadable time in %s", time_columns(dim, input));
    case FAULT_PAST_OPEN:
        return sql_format(writer, "a time in %s at or past the open end, target.valid_to.open",
                          time_columns(dim, input));
    case FAULT_CONFLICT:
        *cure = input->source->sequence ? "add a column to source.sequence that tells them apart"
                                        : "set source.order_by to say which row wins";
        return input->source->sequence ? "a conflict with another row of the same key and sequence"
                                       : "a conflict with another row of the same key and time";
    case FAULT_TOO_LATE:
        *cure = "raise late_window";
        return sql_format(writer, "a change further behind its key's newest row than the late_window of %s",
                          window);
    case FAULT_FINAL:
        *cure = "leave such rows out with source.where";
        return "a change to history that scdd took over, which is final";
    case FAULT_FUTURE:
        *cure = "correct the rows, raise max_future";
        return sql_format(writer, "a time in %s further after the run's time than max_future allows",
                          input->time->name);
    case FAULT_SHARED:
        *cure = "make one job of the two, with `feeds`";
        return sql_format(writer,
                          "a late change, which cannot be placed while column %s is shared with job %s",
                          layout_shared_column(dim->layout)->name, layout_shared_column(dim->layout)->value);
    case FAULT_FIRST_TICK:
        return "a delete so early that the inclusive end of its version would lie before the year 1";
    case FAULT_OVERLAP:
        return "an interval that overlaps another of its key and disagrees with it";
    default:
        return "an interval that ends before it starts";
    }
}
