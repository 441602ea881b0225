-- The table has told its types.
DROP TABLE {table};
