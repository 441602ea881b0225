-- The tables, views and sequences of a schema.
SELECT s.name, o.name, 0
FROM sys.schemas s LEFT JOIN sys.objects o ON o.schema_id = s.schema_id AND o.type IN ('U', 'V', 'SO')
WHERE LOWER(s.name) = LOWER({schema})
ORDER BY CASE WHEN s.name = {schema} THEN 0 ELSE 1 END;
