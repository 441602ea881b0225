-- Notes each key of the snapshot, and each open version, as a bit in a block of 64 keys.
-- Then lists the keys that have an open version and are not in the snapshot.
DROP TABLE IF EXISTS pg_temp.scdd_census, pg_temp.scdd_absent;
CREATE TEMPORARY TABLE scdd_census AS
SELECT block, COALESCE(bit_or(listed), 0) AS listed, COALESCE(bit_or(held), 0) AS held,
       COUNT(listed) + COUNT(held) AS seen
FROM (SELECT CAST(s.{key} AS bigint) >> 6 AS block,
             CAST(1 AS bigint) << CAST(CAST(s.{key} AS bigint) & 63 AS integer) AS listed,
             CAST(NULL AS bigint) AS held
      FROM {source} s
      UNION ALL
      SELECT CAST({d_key} AS bigint) >> 6, NULL, CAST(1 AS bigint) << CAST({d_key} & 63 AS integer)
      FROM {target} d WHERE {d_is_open}) x
GROUP BY block;
CREATE TEMPORARY TABLE scdd_absent AS
SELECT b.block * 64 + place AS {key}
FROM (SELECT block, held & (~listed) AS absent FROM scdd_census WHERE held & (~listed) <> 0) b
JOIN generate_series(0, 63) AS place ON (b.absent >> place) & 1 = 1;
ANALYZE scdd_absent;
