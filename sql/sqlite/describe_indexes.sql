-- 0 for a unique index, 2 for a partial one, else 1; its name; and a column of it.
-- The rowid is no index, but serves as one.
SELECT * FROM (SELECT CASE WHEN l."unique" THEN 2 * l.partial ELSE 1 END, l.name, coalesce(c.name, '')
    FROM pragma_index_list({name_text}) l, pragma_index_info(l.name) c ORDER BY l.name, c.seqno)
UNION ALL
SELECT 0, 'rowid', name FROM pragma_table_info({name_text})
WHERE pk = 1 AND NOT EXISTS (SELECT 1 FROM pragma_index_list({name_text}) WHERE origin = 'pk');
