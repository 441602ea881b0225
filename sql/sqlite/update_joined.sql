-- Updates the rows `d` of a table that match a row `c` of a query.
{update} {table} AS d
SET {assignments}
FROM ({rows}) c
WHERE {match};
