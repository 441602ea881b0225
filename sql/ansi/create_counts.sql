-- The counts of a run that only some jobs have.
CREATE TABLE {counts_table} (job {name_type} NOT NULL, run_number {bigint_type} NOT NULL, stale {bigint_type},
    facts {bigint_type}, inferred {bigint_type}, erased {bigint_type}, PRIMARY KEY (job, run_number)) {table_options};
