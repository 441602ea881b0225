-- An empty table whose columns have the types of a query's. It is made before the transaction.
CREATE OR REPLACE TEMPORARY TABLE {table} AS SELECT * FROM {from} LIMIT 0;
