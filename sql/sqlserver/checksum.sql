-- Changes with any row.
SELECT COUNT_BIG(*), SUM(CAST(CAST(SUBSTRING(HASHBYTES('SHA2_256', {row}), 1, 7) AS bigint) AS decimal(38, 0)))
FROM {relation} r WHERE {filter};
