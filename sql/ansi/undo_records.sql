-- Marks the run as undone, and drops what was kept to undo it.
DELETE FROM {undo} WHERE step >= {step};
UPDATE {runs_table} SET status = CASE WHEN step = {step} THEN 'undone' ELSE status END, undo_state = NULL
WHERE target = {name} AND step >= {step};
