-- Keys with an older version that the timeline would mend, since it lacks their overwritten values or a number.
-- Every row of a chain has the values of the current version, so one can stand for the others.
INSERT INTO {hard} ({key})
SELECT DISTINCT {w_key}
FROM (SELECT MIN(n) AS n FROM {rows} WHERE scd_row_type IN ({row_changed}, {row_overwritten}) GROUP BY {key}) f
JOIN {rows} w ON w.n = f.n JOIN {searched} d ON {d_is_w}
WHERE {differs};
