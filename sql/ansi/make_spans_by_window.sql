-- A version takes the facts from its start to that of the next.
INSERT INTO {spans} (changed, surrogate, starts, ends, next_start, is_first, {key})
SELECT w.changed, w.surrogate, w.starts, w.ends, LEAD(w.starts) OVER by_key,
    CASE WHEN ROW_NUMBER() OVER by_key = 1 THEN 1 ELSE 0 END, {w_key}
FROM {versions} w WHERE {which}
WINDOW by_key AS (PARTITION BY {w_key} ORDER BY {order}, w.n);
