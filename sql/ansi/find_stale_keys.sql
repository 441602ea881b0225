-- Keys with a row whose `sequence` is not past all that are remembered.
INSERT INTO {hard} ({key})
SELECT DISTINCT {w_key} FROM {lowest} w JOIN {memory} m ON {m_is_w}
WHERE m.dropped_step IS NULL AND {reached};
