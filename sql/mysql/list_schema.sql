-- The tables of a schema.
SELECT table_schema, table_name, 0 FROM information_schema.tables WHERE LOWER(table_schema) = LOWER({schema})
UNION ALL
SELECT schema_name, NULL, 0 FROM information_schema.schemata WHERE LOWER(schema_name) = LOWER({schema});
