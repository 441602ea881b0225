-- What a name without a schema can mean.
SELECT table_schema, table_name, 0 FROM INFORMATION_SCHEMA.TABLES WHERE table_schema = CURRENT_SCHEMA()
UNION ALL
SELECT sequence_schema, sequence_name, 0 FROM INFORMATION_SCHEMA.SEQUENCES WHERE sequence_schema = CURRENT_SCHEMA();
