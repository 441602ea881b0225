-- Assembles the next dimension: the rows that stay as they are, and those that are closed or rewritten.
INSERT INTO {copy} ({copies})
SELECT {values}
FROM {target} d LEFT JOIN (SELECT * FROM {change_set} cs WHERE touch <> {touch_none}) c ON {d_is_c}
WHERE c.touch IS NULL OR c.touch <> {touch_remove};
