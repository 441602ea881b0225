-- The tables with a foreign key that points at the target.
SELECT t.name FROM main.sqlite_master t, pragma_foreign_key_list(t.name) k
WHERE t.type = 'table' AND k."table" = {name_text} COLLATE NOCASE;
