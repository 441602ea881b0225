-- A version takes the facts from its start to that of the next.
INSERT INTO {spans} (changed, surrogate, starts, ends, next_start, is_first, {key})
SELECT w.changed, w.surrogate, w.starts, w.ends,
    (SELECT MIN(o.starts) FROM {versions} o WHERE {same_key} AND {which_other}
        AND (o.starts > w.starts OR w.starts IS NULL OR (o.starts = w.starts AND o.n > w.n))),
    CASE WHEN EXISTS (SELECT 1 FROM {versions} o WHERE {same_key} AND {which_other}
        AND (o.starts < w.starts OR (o.starts = w.starts AND o.n < w.n))) THEN 0 ELSE 1 END, {w_key}
FROM {versions} w WHERE {which};
