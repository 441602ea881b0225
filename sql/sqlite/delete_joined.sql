-- Deletes the rows `d` of a table that match a row `c` of a query.
-- SQLite indexes the query's rows only if it stores them, and stores them only if they are named twice.
DELETE FROM {table} AS d
WHERE EXISTS (WITH c AS ({rows} LIMIT -1) SELECT 1 FROM c WHERE {match} UNION ALL SELECT 1 FROM c WHERE 0);
