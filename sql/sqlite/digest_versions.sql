-- The number of versions in a range of surrogate keys, and each column's values, for scdd to digest.
SELECT COUNT(*), {values}
FROM (SELECT * FROM {target} d WHERE {d_surrogate} BETWEEN {first} AND {last} AND {d_has_key} ORDER BY {d_surrogate}) d;
