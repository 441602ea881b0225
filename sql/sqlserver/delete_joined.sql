-- Deletes the rows `d` of a table that match a row `c` of a query.
DELETE d FROM {table} d JOIN ({rows}) c ON {match};
