-- Whether a key has several rows in the snapshot, or several open versions. They then share a bit.
SELECT 1 FROM scdd_census
WHERE seen <> length(replace(CAST(CAST(listed AS bit(64)) || CAST(held AS bit(64)) AS text), '0', ''))
LIMIT 1;
