-- Removes one of scdd's own tables.
DROP TABLE {table};
