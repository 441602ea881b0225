-- Whether an index allows repeats, its name, and a column of it.
SELECT CASE WHEN i.uniqueness = 'UNIQUE' THEN 0 ELSE 1 END, i.index_name, k.column_name
FROM all_indexes i
JOIN all_ind_columns k ON k.index_owner = i.owner AND k.index_name = i.index_name
WHERE i.table_owner = {schema_text} AND i.table_name = {name_text} AND i.status <> 'UNUSABLE'
ORDER BY i.owner, i.index_name, k.column_position;
