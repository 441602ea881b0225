DELETE FROM {counts_table}
WHERE job = {job} AND run_number < (SELECT MIN(run_number) FROM {runs_table} WHERE job = {job});
