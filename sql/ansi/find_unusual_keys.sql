-- Keys that have versions, but not exactly one that is current: they return, or their history is broken.
-- Also keys with a closed version that lacks their overwritten values, or ends after the current one starts.
INSERT INTO {hard} ({key})
SELECT {w_key}
FROM (SELECT {w_key}, SUM(CASE WHEN {d_is_open} THEN 1 WHEN {uneven} THEN 2 ELSE 0 END) AS open_count,
             MAX(CASE WHEN {d_is_open} THEN {d_start} END) AS open_start,
             MAX(CASE WHEN {d_is_open} THEN NULL ELSE {end} END) AS closed_end
      FROM {keyed} w JOIN {target} d ON {d_is_w}
      WHERE {in_doubt}
      GROUP BY {w_key}) w
WHERE w.open_count <> 1 OR w.closed_end > w.open_start OR (w.open_start IS NULL AND w.closed_end IS NOT NULL);
