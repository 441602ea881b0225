-- Restores the versions that the run closed or rewrote.
SELECT * FROM {undo} WHERE step = {step} AND kind IN ({before_close}, {before_rewrite});
