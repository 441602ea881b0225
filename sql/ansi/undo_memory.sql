-- Returns the remembered rows to what they were before the run.
DELETE FROM {memory} WHERE added_step >= {step};
UPDATE {memory} SET dropped_step = NULL WHERE dropped_step >= {step};
