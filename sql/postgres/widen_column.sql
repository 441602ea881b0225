-- The source's column is wider.
ALTER TABLE {table} ALTER COLUMN {name} TYPE {type};
