-- The newest run that changed the target.
SELECT {top} job, run_number, step, undo_state FROM {runs_table}
WHERE target = {name} AND status = 'ok' AND rows_written > 0 AND step > {last_step}
ORDER BY step DESC {limit};
