INSERT INTO {counts_table} (job, run_number, stale, facts, inferred, erased) VALUES ({job}, {number}, {values});
