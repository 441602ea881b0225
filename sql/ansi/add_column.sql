-- Adds a column that the job now loads.
ALTER TABLE {table} ADD {name} {type};
