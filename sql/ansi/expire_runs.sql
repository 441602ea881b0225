-- Removes the records and rejects that are past the job's retention.
DELETE FROM {runs_table} WHERE job = {job} AND started_at < {cutoff} AND run_number < {number};
DELETE FROM {rejects_table} WHERE job = {job} AND rejected_at < {cutoff} AND run_number < {number};
