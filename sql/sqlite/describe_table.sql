-- Name, type, nothing, whether NULL is allowed, nothing, default and other traits.
-- An INTEGER PRIMARY KEY fills itself, but only with AUTOINCREMENT does it never repeat a key.
SELECT name, type, NULL, CASE WHEN "notnull" OR is_rowid THEN 'NO' ELSE 'YES' END, '',
    CASE WHEN is_rowid AND counts_on THEN NULL WHEN is_rowid THEN 'rowid' ELSE dflt_value END,
    CASE WHEN hidden > 1 THEN 'STORED GENERATED'
        WHEN is_rowid AND counts_on THEN 'auto_increment'
        ELSE '' END
FROM (SELECT *, pk = 1 AND upper(type) = 'INTEGER' AND (SELECT max(pk) FROM pragma_table_info({name_text})) = 1 AS is_rowid,
        (SELECT sql LIKE '%autoincrement%' FROM main.sqlite_master WHERE name = {name_text}) AS counts_on
    FROM pragma_table_xinfo({name_text}))
WHERE hidden <> 1
ORDER BY cid;
