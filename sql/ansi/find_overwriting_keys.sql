-- Keys with several rows that cannot be chained, because their overwritten values change, or because they are new: then
-- no version has shown their rows' overwritten values to be the same, or has handed on its fixed ones.
INSERT INTO {hard} ({key})
SELECT {w_key} FROM {rows} w WHERE {w_has_key}
GROUP BY {w_key}
HAVING COUNT(*) > 1 AND MAX(CASE WHEN {overwriting} OR w.scd_row_type = {row_new} THEN 1 ELSE 0 END) = 1;
