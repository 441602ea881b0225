-- Each key once, with its first tick.
SELECT {key}, MIN(tick) AS tick, MIN(scd_row_type) AS scd_row_type FROM {rows} GROUP BY {key};
