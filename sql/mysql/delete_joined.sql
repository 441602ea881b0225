-- Deletes the rows `d` of a table that match a row `c` of a query.
DELETE d FROM ({rows}) c JOIN {table} d ON {match};
