SELECT {top} run_number, step, undo_state FROM {runs_table}
WHERE job = {job} AND target = {name} AND status = 'ok' AND rows_written > 0 AND step IS NOT NULL
    AND run_number BETWEEN {first} AND {last}
ORDER BY {order} {limit};
