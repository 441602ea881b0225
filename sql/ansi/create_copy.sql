-- Holds whole rows of the target.
{create_work} {table} (n {numbering}{definitions}) {work_options};
