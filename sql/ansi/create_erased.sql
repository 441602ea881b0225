-- The keys that were erased. For each personal column: whether it was, and the value to read in its place.
CREATE TABLE {table} (n {serial}{definitions}) {table_options};
