-- Keys that the run ended or removed, and that somebody has brought back, so that undoing it doubles them.
-- The CASE keeps a planner from reading the index of open versions once for each key.
SELECT {top} {shown_key}
FROM (SELECT {key}, MAX(CASE WHEN kind = {before_remove} AND {was_open} THEN 1 ELSE 0 END) AS removed
    FROM {undo} WHERE step = {step} AND kind <= {before_remove} GROUP BY {key}) c
JOIN {searched} d ON {same_key} AND CASE WHEN {d_is_open} THEN 1 ELSE 0 END = 1
GROUP BY {c_key} HAVING COUNT(*) + MAX(c.removed) > 1 {limit};
