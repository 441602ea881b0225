-- Keys with a changed row.
INSERT INTO {hard} ({key}) SELECT DISTINCT {w_key} FROM {rows} w WHERE w.scd_row_type = {row_changed};
