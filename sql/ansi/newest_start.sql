-- The newest start in the target.
SELECT {text} FROM {target} d WHERE {d_has_key};
