-- How many rows as wide as a table's own fill four join buffers.
-- A hash join reads that table once for each buffer, so beyond this lookups cost less.
SELECT 4 * @@join_buffer_size DIV GREATEST(avg_row_length, 1) FROM information_schema.tables
WHERE table_schema = {schema_text} AND table_name = {name_text};
