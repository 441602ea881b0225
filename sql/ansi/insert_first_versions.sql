-- Inserts a first load straight from the source.
INSERT INTO {target} ({names})
SELECT {values}
FROM {change_set} c;
