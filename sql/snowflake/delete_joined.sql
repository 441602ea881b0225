-- Deletes the rows `d` of a table that match a row `c` of a query.
DELETE FROM {table} d USING ({rows}) c WHERE {match};
