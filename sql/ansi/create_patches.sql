-- Holds the groups of values that a change takes from another row than its own.
{create_work} {table} (n {numbering}, change_n {bigint_type}, slot {integer_type}, event_n {bigint_type}) {work_options};
