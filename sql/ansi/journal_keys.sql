-- Their numbers are negative, to stay apart from the change set's.
INSERT INTO {undo} (step, kind, n, {names})
SELECT {step}, {after_insert}, -c.n, {values} FROM {keys} c JOIN {target} d ON {same_key};
