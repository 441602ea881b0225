-- Among rows from the middle of the source: those that a filter would drop, and those with a lower key than the one
-- before. Either end may hold all the changes.
SELECT SUM(NOT {differs}), SUM(descends)
FROM (SELECT r.*, {column} < LAG({column}) OVER () AS descends FROM (SELECT * FROM {source} r {limit} OFFSET {first}) r) r;
