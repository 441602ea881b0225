-- Whether an index allows repeats, its name, and a column of it. The rowid is no index, but serves as one.
SELECT * FROM (SELECT NOT l."unique" OR l.partial, l.name, coalesce(c.name, '')
    FROM pragma_index_list({name_text}) l, pragma_index_info(l.name) c ORDER BY l.name, c.seqno)
UNION ALL
SELECT 0, 'rowid', name FROM pragma_table_info({name_text})
WHERE pk = 1 AND NOT EXISTS (SELECT 1 FROM pragma_index_list({name_text}) WHERE origin = 'pk');
