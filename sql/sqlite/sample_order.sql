-- How many of the source's first rows have a lower key than the row before them.
SELECT COUNT(*)
FROM (SELECT {column} < LAG({column}) OVER () AS descends FROM (SELECT {column} FROM {source} x {limit}))
WHERE descends;
