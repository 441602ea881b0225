-- What a name without a schema can mean: the user's own schema, then dbo.
SELECT s.name, o.name, 0
FROM sys.schemas s JOIN sys.objects o ON o.schema_id = s.schema_id AND o.type IN ('U', 'V', 'SO')
WHERE s.name IN (SCHEMA_NAME(), 'dbo')
ORDER BY CASE WHEN s.name = SCHEMA_NAME() THEN 0 ELSE 1 END;
