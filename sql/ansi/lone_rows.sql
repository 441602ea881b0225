-- The keys that have one row.
SELECT {key}, MIN(tick) AS tick, MIN(scd_row_type) AS scd_row_type FROM {rows} GROUP BY {key} HAVING COUNT(*) = 1;
