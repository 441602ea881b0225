-- The job's runs that are past its retention. The sum keeps SQLite to the index on the time.
SELECT COUNT(*), MAX(CASE WHEN target = {name} THEN step END) FROM {runs_table}
WHERE job = {job} AND started_at < {cutoff} AND run_number + 0 < {number};
