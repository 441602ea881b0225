-- Roughly how many rows a table has.
SELECT table_rows FROM information_schema.tables WHERE table_schema = {schema_text} AND table_name = {name_text};
