SELECT pg_get_serial_sequence({table_text}, {name_text});
