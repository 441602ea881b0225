-- The tables with a foreign key that points at the target.
SELECT table_name FROM information_schema.referential_constraints
WHERE unique_constraint_schema = {schema_text} AND referenced_table_name = {name_text};
