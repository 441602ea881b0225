-- Among rows from the middle of the source: those that a filter would drop, and those with a lower key than the one
-- before. Either end may hold all the changes.
WITH scdd_sample AS (SELECT * FROM {source} r {limit} OFFSET {first})
SELECT COUNT(*) - (SELECT COUNT(*) FROM {relation} r), SUM(descends)
FROM (SELECT {column} < LAG({column}) OVER () AS descends FROM scdd_sample r);
