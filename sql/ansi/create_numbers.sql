-- Numbers rows of another work table without gaps.
{create_work} {table} (n {numbering}, listed {bigint_type}) {work_options};
