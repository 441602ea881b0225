SELECT MIN(run_number), MAX(run_number) FROM {runs_table} WHERE job = {job};
