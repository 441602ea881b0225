-- Nothing vacuums a temporary table, so each scan would pass the rows of all earlier transactions.
TRUNCATE TABLE {table};
