-- Keys with a row that classify could not decide, or with several rows that are not simply one after the other.
INSERT INTO {hard} ({key})
SELECT {w_key} FROM {rows} w WHERE {w_has_key}
GROUP BY {w_key}
HAVING MAX(w.scd_row_type) = {row_undecided} OR (COUNT(*) > 1 AND (
    COUNT(DISTINCT w.tick) < COUNT(*) OR MAX(w.is_delete) + MAX(w.fault) > 0 OR MIN(w.tick) <= {start}));
