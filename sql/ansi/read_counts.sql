SELECT {top} run_number, stale, facts, inferred, erased FROM {counts_table}
WHERE job = {job} AND run_number < {before} ORDER BY run_number DESC {limit};
