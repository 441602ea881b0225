-- Journals the values that the run writes, by which undo tells whether somebody has changed them since.
INSERT INTO {undo} (step, kind, n, {names})
SELECT {step}, CASE c.opens WHEN {opens_fresh} THEN {after_insert} WHEN {opens_inheriting} THEN {after_inheriting}
               ELSE {after_rewrite} END,
       c.n, {values}
FROM {change_set} c
WHERE {journalled};
