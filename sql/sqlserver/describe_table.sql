-- Name, type, collation, whether NULL is allowed, nothing, default and other traits. An alias counts as its
-- base type, and a rowversion as binary. Every default is stored in brackets, which scdd would take for a call.
SELECT c.name,
    CASE WHEN t.name = 'timestamp' THEN 'binary(8)'
        WHEN t.name IN ('varchar', 'nvarchar', 'varbinary') AND c.max_length = -1 THEN CONCAT(t.name, '(max)')
        WHEN t.name IN ('char', 'varchar', 'binary', 'varbinary') THEN CONCAT(t.name, '(', c.max_length, ')')
        WHEN t.name IN ('nchar', 'nvarchar') THEN CONCAT(t.name, '(', c.max_length / 2, ')')
        WHEN t.name IN ('decimal', 'numeric') THEN CONCAT(t.name, '(', c.digits, ',', c.scale, ')')
        WHEN t.name IN ('time', 'datetime2', 'datetimeoffset') THEN CONCAT(t.name, '(', c.scale, ')')
        ELSE t.name END,
    c.collation_name,
    CASE WHEN c.is_nullable = 1 THEN 'YES' ELSE 'NO' END,
    '',
    CASE WHEN c.default_text LIKE '%()%' OR UPPER(c.default_text) LIKE '%NEXT VALUE FOR%' THEN c.default_text
        WHEN c.default_object_id <> 0 THEN 'constant' END,
    CASE WHEN c.is_identity = 1 THEN 'auto_increment'
        WHEN c.is_computed = 1 OR c.generated_always_type <> 0 OR t.name = 'timestamp' THEN 'STORED GENERATED'
        ELSE '' END
FROM (SELECT name COLLATE DATABASE_DEFAULT AS name, column_id, system_type_id, user_type_id, max_length,
        [precision] AS digits, scale, collation_name COLLATE DATABASE_DEFAULT AS collation_name, is_nullable,
        is_identity, is_computed, generated_always_type, default_object_id,
        OBJECT_DEFINITION(default_object_id) AS default_text
    FROM sys.columns WHERE object_id = OBJECT_ID({table_text})
    UNION ALL
    SELECT name COLLATE DATABASE_DEFAULT, column_id, system_type_id, user_type_id, max_length,
        [precision], scale, collation_name COLLATE DATABASE_DEFAULT, is_nullable, 0, 0, 0, 0, NULL
    FROM tempdb.sys.columns WHERE {schema_text} = N'#' AND object_id = OBJECT_ID(N'tempdb..#scdd_shape')) c
JOIN sys.types t ON t.user_type_id = CASE WHEN c.system_type_id = 240 THEN c.user_type_id ELSE c.system_type_id END
ORDER BY c.column_id;
