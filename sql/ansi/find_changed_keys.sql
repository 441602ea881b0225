-- Keys with a changed or overwritten row.
INSERT INTO {hard} ({key})
SELECT DISTINCT {w_key} FROM {rows} w WHERE w.scd_row_type IN ({row_changed}, {row_overwritten});
