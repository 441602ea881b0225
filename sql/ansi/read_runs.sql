-- A page of the job's finished runs, newest first.
SELECT {top} job, run_number, status, started_at, milliseconds, exit_status, rows_read, rows_rejected,
    rows_written, rows_unchanged, rows_new, rows_changed, rows_deleted, rows_overwritten, rows_corrected,
    rows_late, error_text
FROM {runs_table}
WHERE job = {job} AND run_number < {before} AND status <> 'running'
ORDER BY run_number DESC {limit};
