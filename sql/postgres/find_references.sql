-- The tables with a foreign key that points at the target.
SELECT CAST(CAST(conrelid AS regclass) AS text) FROM pg_constraint
WHERE contype = 'f' AND confrelid = CAST({table_text} AS regclass);
