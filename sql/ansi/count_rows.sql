-- Counts the rows of a table or a query.
SELECT COUNT(*) FROM {table} s;
