-- Removes the records and rejects that are past the job's retention. The sum is as in find_expired.
DELETE FROM {runs_table} WHERE job = {job} AND started_at < {cutoff} AND run_number + 0 < {number};
DELETE FROM {rejects_table} WHERE job = {job} AND rejected_at < {cutoff} AND run_number < {number};
