-- Where a table without a schema is created.
SELECT CURRENT_SCHEMA();
