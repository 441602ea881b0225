-- Removes the undo data up to a step.
DELETE FROM {undo} WHERE step <= {last_step};
