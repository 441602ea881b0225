-- Name, type, nothing, whether NULL is allowed, nothing, default and other traits.
-- An INTEGER PRIMARY KEY fills itself, but only with AUTOINCREMENT does it never repeat a key.
-- One that has an index does not: it is part of a longer key, or DESC, or in a table WITHOUT ROWID.
SELECT name, type, NULL, CASE WHEN "notnull" OR is_rowid THEN 'NO' ELSE 'YES' END, '',
    CASE WHEN is_rowid AND counts_on THEN NULL WHEN is_rowid THEN 'rowid' ELSE dflt_value END,
    CASE WHEN hidden > 1 THEN 'STORED GENERATED'
        WHEN is_rowid AND counts_on THEN 'auto_increment'
        ELSE '' END
FROM (SELECT *, pk = 1 AND upper(type) = 'INTEGER'
            AND NOT EXISTS (SELECT 1 FROM pragma_index_list({name_text}) WHERE origin = 'pk') AS is_rowid,
        (SELECT sql LIKE '%autoincrement%' FROM main.sqlite_master WHERE name = {name_text}) AS counts_on
    FROM pragma_table_xinfo({name_text}))
WHERE hidden <> 1
ORDER BY cid;
