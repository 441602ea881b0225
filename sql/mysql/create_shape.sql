-- An empty table whose columns have the types of a query's. Some servers require a primary key.
CREATE TEMPORARY TABLE {table} (scdd_shape_n {serial}) SELECT * FROM {from} LIMIT 0;
