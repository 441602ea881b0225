SELECT {top} step, undo_state FROM {runs_table}
WHERE target = {name} AND rows_written > 0 AND undo_state IS NOT NULL AND step < {before}
ORDER BY step DESC {limit};
