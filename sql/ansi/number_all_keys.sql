-- Numbers every key of the target.
INSERT INTO {keys} ({key}) SELECT DISTINCT {d_key} FROM {target} d WHERE {d_has_key} ORDER BY {d_key};
