-- Journals the values that the run writes, by which undo tells whether somebody has changed them since.
INSERT INTO {undo} (step, kind, n, {names})
SELECT {step}, CASE WHEN c.opens > 0 THEN 3 + c.opens ELSE 6 END, c.n, {values}
FROM {change_set} c
WHERE c.opens > 0 OR c.touch = 2;
