-- The number of versions in a range of surrogate keys, and a digest of each column.
SELECT COUNT(*), {values}
FROM {target} d WHERE {d_surrogate} BETWEEN {first} AND {last} AND {d_has_key};
