-- The tables with a foreign key that points at the target.
SELECT OBJECT_NAME(parent_object_id) FROM sys.foreign_keys WHERE referenced_object_id = OBJECT_ID({table_text});
