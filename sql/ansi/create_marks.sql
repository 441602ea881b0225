-- The keys for which a job has loaded a row with a watermark, kept once its source has had one without.
CREATE TABLE {table} (n {serial}, job {name_type} NOT NULL, added_step {bigint_type} NOT NULL{definitions}) {table_options};
