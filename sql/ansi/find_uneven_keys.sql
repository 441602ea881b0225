-- Keys that cannot be chained, because an older version lacks their overwritten values.
-- Every changed row has those of the current version, so one can stand for the others.
INSERT INTO {hard} ({key})
SELECT DISTINCT {w_key}
FROM (SELECT MIN(n) AS n FROM {rows} WHERE scd_row_type = {row_changed} GROUP BY {key}) f
JOIN {rows} w ON w.n = f.n JOIN {searched} d ON {d_is_w}
WHERE {differs};
