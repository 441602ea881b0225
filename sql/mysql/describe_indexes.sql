-- Whether an index allows repeats, its name, and a column of it.
-- No statement may name an index that is switched off. Each comment is run only by the servers that have such.
SELECT non_unique, index_name, COALESCE(column_name, '') FROM information_schema.statistics
WHERE table_schema = {schema_text} AND table_name = {name_text}
    /*!80000 AND (non_unique = 0 OR is_visible = 'YES') */ /*M!100600 AND (non_unique = 0 OR ignored = 'NO') */
ORDER BY index_name, seq_in_index;
