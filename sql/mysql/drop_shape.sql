-- The table has told its types.
DROP TEMPORARY TABLE {table};
