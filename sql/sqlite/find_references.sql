-- The foreign keys that point at the target: the table, its column, and the target's column.
SELECT t.name, k."from", COALESCE(k."to", (SELECT name FROM pragma_table_info({name_text}) WHERE pk = 1))
FROM main.sqlite_master t, pragma_foreign_key_list(t.name) k
WHERE t.type = 'table' AND k."table" = {name_text} COLLATE NOCASE ORDER BY 1, 2;
