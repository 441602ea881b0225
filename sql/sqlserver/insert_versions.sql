-- Inserts the new versions. NEXT VALUE FOR does not allow ORDER BY.
INSERT INTO {target} ({names})
SELECT {values}
FROM {change_set} c
WHERE c.opens IN ({opens}) AND c.n BETWEEN {first} AND {last};
