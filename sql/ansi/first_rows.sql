-- Each key once, with its first tick.
SELECT {key}, MIN(tick) AS tick, MIN(scd_row_type) AS scd_row_type, MIN(old_from) AS old_from, COUNT(*) AS members
FROM {rows} GROUP BY {key};
