-- The same row, remembered from an earlier run.
LEFT JOIN {memory} m {scan} ON {same_key_and_order} AND m.happened = s.happened AND m.dropped_step IS NULL
    AND s.fault = 0 AND m.is_delete = s.is_delete AND (s.is_delete = 1 OR {same_values});
