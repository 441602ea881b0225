-- The jobs that are paused.
CREATE TABLE {pauses_table} (job {name_type} NOT NULL PRIMARY KEY, state {long_text_type}) {table_options};
