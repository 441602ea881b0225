-- Keys that cannot be chained, because their rows do not rise in `sequence` as they do in time.
INSERT INTO {hard} ({key})
SELECT DISTINCT {w_key}
FROM (SELECT {w_key}, RANK() OVER (PARTITION BY {w_key} ORDER BY {sequence}) AS by_sequence,
             ROW_NUMBER() OVER (PARTITION BY {w_key} ORDER BY w.tick) AS by_time
      FROM {rows} w WHERE {w_has_key}) w
WHERE w.by_sequence <> w.by_time;
