-- Puts back the rows that the run removed.
INSERT INTO {target} ({names}) {overriding}
SELECT {values} FROM {undo} c WHERE c.step = {step} AND c.kind = {before_remove};
