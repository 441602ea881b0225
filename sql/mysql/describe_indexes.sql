-- Whether an index allows repeats, its name, and a column of it.
SELECT non_unique, index_name, COALESCE(column_name, '') FROM information_schema.statistics
WHERE table_schema = {schema_text} AND table_name = {name_text}
ORDER BY index_name, seq_in_index;
