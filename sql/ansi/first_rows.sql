-- Each key once, with its first tick, its last time, the start of its current version, and whether it is new or deleted.
SELECT {key}, MIN(n) AS n, MIN(tick) AS tick, MAX(happened) AS happened, MAX(old_from) AS old_from,
       MAX(is_delete) AS is_delete,
       MAX(CASE WHEN scd_row_type = {row_new} THEN {row_new} ELSE {row_unchanged} END) AS scd_row_type
FROM {rows} GROUP BY {key};
