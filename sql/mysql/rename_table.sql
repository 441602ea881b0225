-- Only ever printed.
ALTER TABLE {table} RENAME TO {new_table};
