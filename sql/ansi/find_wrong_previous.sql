-- Changed or overwritten keys whose current version `d` lacks the previous value that the closed ones `v` give it.
INSERT INTO {hard} ({key})
SELECT {c_key}
FROM (SELECT DISTINCT {key}, old_key, old_from, old_to FROM {rows} WHERE scd_row_type IN ({row_changed}, {row_overwritten})) c
JOIN {searched} d ON {d_is_c} JOIN {searched} v ON {v_is_c}
WHERE {was_live}
GROUP BY {c_key}
HAVING {wrong};
