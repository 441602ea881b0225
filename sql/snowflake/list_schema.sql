-- The tables, views and sequences of a schema.
SELECT table_schema, table_name, 0 FROM INFORMATION_SCHEMA.TABLES WHERE UPPER(table_schema) = UPPER({schema})
UNION ALL
SELECT sequence_schema, sequence_name, 0 FROM INFORMATION_SCHEMA.SEQUENCES WHERE UPPER(sequence_schema) = UPPER({schema})
UNION ALL
SELECT schema_name, NULL, 0 FROM INFORMATION_SCHEMA.SCHEMATA WHERE UPPER(schema_name) = UPPER({schema});
