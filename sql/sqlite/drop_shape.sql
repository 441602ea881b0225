-- The view has told its types.
DROP VIEW {table};
