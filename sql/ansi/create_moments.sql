-- The distinct times of facts, each with the number of the last span that starts by then.
{create_work} {table} (n {numbering}, moment {work_time}, old_key {key_type},
    span {bigint_type}{definitions}) {work_options};
