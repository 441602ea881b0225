-- Deletes the rows `d` of a table that match a row `c` of a query.
DELETE FROM {table} d
WHERE EXISTS (SELECT 1 FROM ({rows}) c WHERE {match});
