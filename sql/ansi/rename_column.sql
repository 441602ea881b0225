ALTER TABLE {table} RENAME COLUMN {former} TO {name};
