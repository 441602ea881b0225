-- Keys that cannot be chained, because their overwritten values change, or because they are new: then no version
-- has shown their rows' overwritten values to be the same, or has handed on its fixed ones.
INSERT INTO {hard} ({key})
SELECT {w_key} FROM {rows} w WHERE {w_has_key}
GROUP BY {w_key}
HAVING MAX(w.scd_row_type) = {row_overwritten} OR (COUNT(*) > 1 AND MAX(w.scd_row_type) = {row_new});
