-- The changes that classify decided by itself.
INSERT INTO {changes} (n, scd_row_type, origin, touch, opens, remember, fault, is_delete, is_open, source_row,
    part, compared_with, version_no, happened, tick, old_key, old_from, old_to, new_from, new_to, {columns})
SELECT w.n, w.scd_row_type, w.origin, w.touch, w.opens, w.remember, w.fault, w.is_delete, w.is_open, w.source_row,
    w.part, 0, w.version_no, w.happened, w.tick, w.old_key, w.old_from, w.old_to, w.new_from, w.new_to, {w_columns}
FROM {rows} w LEFT JOIN {keys} k ON {w_is_k}
WHERE w.n <= {last} AND k.n IS NULL;
