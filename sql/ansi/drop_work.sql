-- Removes a work table that was made only for a look.
DROP TABLE {table};
