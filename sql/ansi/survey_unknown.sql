-- The rows that may stand for no member, for `scdd init`: the surrogate key, and 1 if the row has a key.
SELECT {top} {surrogate}, CASE WHEN {has_key} THEN 1 ELSE 0 END FROM {table} d
WHERE {surrogate} <= 0 OR NOT ({has_key}) ORDER BY 1 DESC {limit};
