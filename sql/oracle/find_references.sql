-- The foreign keys that point at the target: the table, its column, and the target's column.
SELECT f.owner || '.' || f.table_name, fc.column_name, kc.column_name
FROM all_constraints f
JOIN all_cons_columns fc ON fc.owner = f.owner AND fc.constraint_name = f.constraint_name
JOIN all_cons_columns kc ON kc.owner = f.r_owner AND kc.constraint_name = f.r_constraint_name AND kc.position = fc.position
WHERE f.constraint_type = 'R' AND kc.owner = {schema_text} AND kc.table_name = {name_text} ORDER BY 1, 2;
