-- Where a table without a schema is created.
SELECT current_schema();
