-- The foreign keys that point at the target: the table, its column, and the target's column.
SELECT OBJECT_SCHEMA_NAME(parent_object_id) + '.' + OBJECT_NAME(parent_object_id),
       COL_NAME(parent_object_id, parent_column_id), COL_NAME(referenced_object_id, referenced_column_id)
FROM sys.foreign_key_columns WHERE referenced_object_id = OBJECT_ID({table_text}) ORDER BY 1, 2;
