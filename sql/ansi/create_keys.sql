-- Holds keys.
{create_work} {table} (n {numbering}, happened {work_time}{definitions}) {work_options};
