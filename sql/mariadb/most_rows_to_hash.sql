-- How many rows as wide as a table's own are worth hashing, how many keys are, and how many rows fill one join buffer.
-- Lookups cost less past four buffers, or once a buffer's rows are declared 24 times as wide as the buffer is.
-- Rows that fill only one get a buffer of 8 times the size.
SELECT IF({row_bytes} <= 24 * bytes, 4 * buffer DIV bytes, LEAST(buffer DIV bytes, 24 * 8 * buffer DIV {row_bytes})),
       4 * buffer DIV ({key_bytes} + 40), buffer DIV bytes
FROM (SELECT @@join_buffer_size AS buffer, COALESCE(avg_row_length, 0) + {key_bytes} AS bytes
      FROM information_schema.tables WHERE table_schema = {schema_text} AND table_name = {name_text}) t;
