-- Updates the rows `d` of a table that match a row `c` of a query.
UPDATE d
SET {assignments}
FROM {table} d JOIN ({rows}) c ON {match};
