-- The newest start in the target. Reading a time is slow, so the last version rules out most starts by their text:
-- those that equal its own, and those whose date is earlier by more than any offset can make up.
WITH scdd_last AS (SELECT {d_from} FROM {target} d WHERE {d_has_key} {last_first} LIMIT 1)
SELECT {text} FROM (SELECT * FROM scdd_last UNION ALL
    SELECT {d_from} FROM {target} d
    WHERE (+{d_from} = (SELECT +{d_from} FROM scdd_last d) COLLATE BINARY OR +{d_from} BETWEEN '0' AND
        (SELECT date(substr({d_start}, 1, 10), '-2 days') FROM scdd_last d
         WHERE substr({d_from}, 1, 4) = substr({d_start}, 1, 4))) IS NOT TRUE AND {d_has_key}) d;
