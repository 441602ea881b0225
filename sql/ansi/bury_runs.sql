-- This run has the lock, so earlier ones that never finished are dead.
UPDATE {runs_table} SET status = 'failed', exit_status = 1,
    error_text = 'the run was killed or lost its connection, and changed nothing'
WHERE job = {job} AND run_number BETWEEN {number} - 100 AND {number} - 1 AND status = 'running';
