ALTER TABLE {table} DROP COLUMN {name};
