-- The source's column is wider.
ALTER TABLE {table} {change_type};
