-- Deletes the versions that the run inserted.
SELECT * FROM {undo} WHERE step = {step} AND kind IN ({after_insert}, {after_inheriting});
