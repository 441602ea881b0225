-- When the job last ran to one of these ends.
SELECT {top} started_at FROM {runs_table}
WHERE job = {job} AND status IN ({statuses})
ORDER BY run_number DESC {limit};
