-- 0 for a unique index, 2 for a filtered one, else 1; its name; and a column of it.
SELECT CASE WHEN i.is_unique = 1 AND i.has_filter = 0 THEN 0 WHEN i.is_unique = 1 THEN 2 ELSE 1 END,
       i.name, COL_NAME(k.object_id, k.column_id)
FROM sys.indexes i
JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id
WHERE i.object_id = OBJECT_ID({table_text}) AND i.is_disabled = 0 AND k.key_ordinal > 0
ORDER BY i.index_id, k.key_ordinal;
