-- The tables with a foreign key that points at the target.
SELECT f.table_name
FROM all_constraints f JOIN all_constraints k ON k.owner = f.r_owner AND k.constraint_name = f.r_constraint_name
WHERE f.constraint_type = 'R' AND k.owner = {schema_text} AND k.table_name = {name_text};
