-- Updates the rows `d` of a table that match a row `c` of a query. MERGE cannot update a column that ON
-- names, so the rows are found first, and matched by their ROWID.
MERGE INTO {table} d
USING (SELECT c.*, d.ROWID AS scdd_address FROM ({rows}) c JOIN {table} d ON {match}) c
ON (d.ROWID = c.scdd_address)
WHEN MATCHED THEN UPDATE SET {assignments};
