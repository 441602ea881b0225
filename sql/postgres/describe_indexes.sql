-- 0 for a unique index, 2 for a partial one or an exclusion, else 1; its name; and a column of it.
SELECT CASE WHEN i.indisunique AND i.indpred IS NULL THEN 0 WHEN i.indisunique OR i.indisexclusion THEN 2 ELSE 1 END,
       i.indexrelid, COALESCE(a.attname, '')
FROM pg_index i
CROSS JOIN unnest(i.indkey) WITH ORDINALITY AS k (attnum, position)
LEFT JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = k.attnum
WHERE i.indrelid = CAST({table_text} AS regclass) AND i.indisvalid AND k.position <= i.indnkeyatts
ORDER BY i.indexrelid, k.position;
