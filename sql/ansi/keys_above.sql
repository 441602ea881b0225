-- The lowest and highest surrogate key that the run has issued.
SELECT (SELECT MIN({d_surrogate}) FROM {target} d WHERE {d_surrogate} > {highest} AND {d_has_key}), MAX({d_surrogate}) FROM {target} d;
