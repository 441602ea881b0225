-- The number of the job's newest run.
SELECT MAX(run_number) FROM {runs_table} WHERE job = {job};
