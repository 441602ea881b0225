-- The number of versions in a range of surrogate keys, and each column's values, for scdd to digest.
-- The range is all that an index can serve, so the rows come in its order. A sorted subquery would double the time.
SELECT COUNT(*), {values}
FROM {target} d WHERE {d_surrogate} BETWEEN {first} AND {last} AND CASE WHEN {d_has_key} THEN 1 END;
