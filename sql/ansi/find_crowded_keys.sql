-- Keys with several rows, or with one that classify could not decide.
INSERT INTO {hard} ({key})
SELECT {w_key} FROM {rows} w WHERE {w_has_key}
GROUP BY {w_key} HAVING COUNT(*) > 1 OR MAX(w.scd_row_type) = {row_undecided};
