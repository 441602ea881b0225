-- Deletes the versions that the run inserted.
SELECT * FROM {undo} WHERE step = {step} AND kind IN (4, 5);
