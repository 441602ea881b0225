-- Once the run's own inserts are gone: keys that it ended or removed, and that somebody has brought back.
SELECT {top} {shown_key}
FROM {undo} c JOIN {target} d ON {same_key}
WHERE c.step = {step} AND (c.kind = 3 OR (c.kind = 1 AND {d_is_open} AND {ended_after})) {limit};
