-- A view keeps the declared types of a query's columns, which a table made from it would not.
CREATE TEMPORARY VIEW {table} AS SELECT * FROM {from};
