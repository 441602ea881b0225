-- The lowest and highest surrogate key that the run has issued. MIN would read all those between.
SELECT (SELECT {d_surrogate} FROM {target} d WHERE {d_surrogate} > {highest} AND {d_has_key} ORDER BY 1 LIMIT 1),
       MAX({d_surrogate})
FROM {target} d;
