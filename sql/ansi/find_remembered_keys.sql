-- Keys whose row is not later than everything remembered.
INSERT INTO {hard} ({key})
SELECT DISTINCT {w_key} FROM {keyed} w JOIN {memory} m ON {m_is_w}
WHERE m.dropped_step IS NULL AND (m.happened >= w.tick OR w.scd_row_type = {row_new});
