-- Where a table without a schema is created.
SELECT SCHEMA_NAME();
