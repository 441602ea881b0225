-- Inserts a first load straight from the source. Only the first row is given its surrogate key, and SQLite counts on
-- from there, in half the time that ROW_NUMBER() takes.
INSERT INTO {target} ({names})
WITH scdd_lead AS (SELECT * FROM {change_set} LIMIT 1)
SELECT {values}
FROM scdd_lead c
UNION ALL
SELECT {values}
FROM {unnumbered} c WHERE ({key}) <> (SELECT {key} FROM scdd_lead);
