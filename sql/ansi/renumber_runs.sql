UPDATE {runs_table} SET run_number = run_number + {number} WHERE job = {job};
