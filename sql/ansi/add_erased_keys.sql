INSERT INTO {erased} ({key}) SELECT {k_key} FROM {keys} k LEFT JOIN {erased} w ON {w_is_k} WHERE w.n IS NULL;
