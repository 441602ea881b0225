-- How far each job has read its source, as JSON.
CREATE TABLE {jobs_table} (job {name_type} NOT NULL PRIMARY KEY, state {long_text_type}) {table_options};
