-- The foreign keys that point at the target: the table, its column, and the target's column.
SELECT CASE WHEN pg_table_is_visible(t.oid) THEN '' ELSE n.nspname || '.' END || t.relname, f.attname, k.attname
FROM pg_constraint c
JOIN pg_class t ON t.oid = c.conrelid
JOIN pg_namespace n ON n.oid = t.relnamespace
JOIN pg_attribute f ON f.attrelid = c.conrelid AND f.attnum = c.conkey[1]
JOIN pg_attribute k ON k.attrelid = c.confrelid AND k.attnum = c.confkey[1]
WHERE c.contype = 'f' AND c.confrelid = CAST({table_text} AS regclass) AND c.conparentid = 0 ORDER BY 1, 2;
