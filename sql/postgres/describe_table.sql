-- Name, type, collation, whether NULL is allowed, nothing, default and other traits. A domain counts as its base type.
SELECT a.attname,
    CASE WHEN t.typtype = 'd' THEN format_type(t.typbasetype, t.typtypmod) ELSE format_type(a.atttypid, a.atttypmod) END,
    CASE WHEN a.attcollation NOT IN (0, 100) THEN CAST(CAST(a.attcollation AS regcollation) AS text) END,
    CASE WHEN a.attnotnull OR t.typnotnull THEN 'NO' ELSE 'YES' END,
    '',
    COALESCE(pg_get_expr(f.adbin, f.adrelid), t.typdefault),
    CASE WHEN a.attidentity <> '' THEN 'auto_increment' WHEN a.attgenerated <> '' THEN 'STORED GENERATED' ELSE '' END
FROM pg_attribute a
JOIN pg_type t ON t.oid = a.atttypid
LEFT JOIN pg_attrdef f ON f.adrelid = a.attrelid AND f.adnum = a.attnum
WHERE a.attrelid = CAST({table_text} AS regclass) AND a.attnum > 0 AND NOT a.attisdropped
ORDER BY a.attnum;
