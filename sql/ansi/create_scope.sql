-- Holds the values that bound a snapshot.
{create_work} {table} (n {numbering}{definitions}) {work_options};
