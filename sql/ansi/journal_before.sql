-- Journals each version that the run is about to touch, as it is.
INSERT INTO {undo} (step, kind, n, {names})
SELECT {step}, c.touch, c.n, {values}
FROM {change_set} c JOIN {target} d ON {d_is_c}
WHERE c.touch <> {touch_none};
