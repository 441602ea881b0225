-- Keys that have versions, but not exactly one that is current: they return, or their history is broken.
INSERT INTO {hard} ({key})
SELECT {w_key} FROM {keyed} w JOIN {target} d ON {d_is_w}
WHERE {in_doubt}
GROUP BY {w_key} HAVING SUM(CASE WHEN {d_is_open} THEN 1 ELSE 0 END) <> 1;
