-- Keys that facts have and the target lacks.
INSERT INTO {keys} ({key})
SELECT {k_key} FROM {fact_keys} k LEFT JOIN {versions} w ON {w_is_k} AND w.doomed = 0
WHERE k.infers = 1 AND w.n IS NULL;
