-- Updates the rows `d` of a table that match a row `c` of a query.
UPDATE ({rows}) c
JOIN {table} d ON {match}
SET {assignments};
