-- A sequence does not notice a value that was given. One that is far off is left where it is.
SELECT setval(s, {surrogate})
FROM CAST(COALESCE({sequence_text}, pg_get_serial_sequence({table_text}, {name_text})) AS regclass) s
WHERE {surrogate} - COALESCE(pg_sequence_last_value(s), 0) BETWEEN 1 AND 1000000;
