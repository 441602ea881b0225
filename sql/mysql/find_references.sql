-- The foreign keys that point at the target: the table, its column, and the target's column.
SELECT CASE WHEN table_schema = DATABASE() THEN table_name ELSE CONCAT(table_schema, '.', table_name) END,
       column_name, referenced_column_name
FROM information_schema.key_column_usage
WHERE referenced_table_schema = {schema_text} AND referenced_table_name = {name_text} ORDER BY 1, 2;
