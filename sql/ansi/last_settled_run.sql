-- When the job last ran to an end that a retry would not change.
SELECT {top} started_at FROM {runs_table}
WHERE job = {job} AND status IN ('ok', 'refused', 'undone')
ORDER BY run_number DESC {limit};
