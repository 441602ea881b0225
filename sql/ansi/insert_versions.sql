-- Inserts the new versions.
{insert} INTO {target} ({names})
SELECT {values}
FROM {change_set} c
WHERE c.opens IN ({opens}) AND c.n BETWEEN {first} AND {last}
ORDER BY c.n;
