-- An empty table whose columns have the types of a query's.
CREATE TEMPORARY TABLE {table} AS SELECT * FROM {from} WITH NO DATA;
