-- Whether the table has no trigger and no conflict clause, both of which OR FAIL would overrule.
SELECT COUNT(*) = 0 FROM main.sqlite_master
WHERE tbl_name = {name_text} COLLATE NOCASE AND (type = 'trigger' OR sql LIKE '%conflict%');
