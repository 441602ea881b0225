-- A temporary table keeps its deleted rows, so each scan would pass those of all earlier transactions.
TRUNCATE TABLE {table};
