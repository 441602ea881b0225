SELECT MAX(run_number) FROM {runs_table} WHERE job IN ({job}, {former});
