-- Bad rows that were set aside, each once.
CREATE TABLE {rejects_table} (n {serial}, job {name_type} NOT NULL, digest VARCHAR(64) NOT NULL,
    run_number {bigint_type} NOT NULL, rejected_at VARCHAR(27) NOT NULL, reason {long_text_type},
    whole_row {long_text_type}, UNIQUE (job, digest)) {table_options};
