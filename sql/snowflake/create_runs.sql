-- A record of each run. A step numbers the runs of one target that were committed. There are no indexes.
CREATE TABLE {runs_table} (job {name_type} NOT NULL, run_number {bigint_type} NOT NULL,
    target {name_type} NOT NULL, step {bigint_type}, status VARCHAR(10) NOT NULL,
    started_at VARCHAR(27) NOT NULL, milliseconds {bigint_type}, exit_status {integer_type},
    rows_read {bigint_type}, rows_rejected {bigint_type}, rows_written {bigint_type},
    rows_unchanged {bigint_type}, rows_new {bigint_type}, rows_changed {bigint_type}, rows_deleted {bigint_type},
    rows_overwritten {bigint_type}, rows_corrected {bigint_type}, rows_late {bigint_type},
    error_text {long_text_type}, undo_state {long_text_type},
    PRIMARY KEY (job, run_number)) {table_options};
