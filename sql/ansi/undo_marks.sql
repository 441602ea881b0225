-- Drops the marks that the run and later ones added.
DELETE FROM {marks} WHERE added_step >= {step};
