-- The source's column is wider.
ALTER TABLE {table} ALTER COLUMN {name} {type} {required};
