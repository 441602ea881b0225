-- Holds whole rows of the target.
{create_work} {table} (n {numbering}, starts {work_time}, ends {work_time}, is_delete SMALLINT{definitions}) {work_options};
