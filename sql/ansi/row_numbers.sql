-- The first and last row of a work table.
SELECT MIN(n), MAX(n) FROM {table};
