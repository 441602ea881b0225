-- The source's column is wider.
ALTER TABLE {table} MODIFY ({name} {type});
