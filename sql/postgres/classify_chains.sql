-- classify and chain_changes in one pass. A row that does not simply follow the one before it is left undecided.
INSERT INTO {rows} (scd_row_type, origin, touch, opens, remember, fault, is_delete, is_open, source_row,
    compared_with, version_no, happened, tick, old_key, old_from, old_to, new_from, new_to, {columns})
SELECT CASE WHEN w.earlier IS NULL OR w.scd_row_type = {row_undecided} THEN w.scd_row_type
            WHEN w.earlier = w.tick OR w.earlier <= {old_start} OR w.is_delete + w.was_delete > 0 THEN {row_undecided}
            WHEN w.opening = 1 THEN {row_changed} ELSE {row_unchanged} END,
       {origin_staged},
       CASE WHEN w.earlier IS NULL AND w.scd_row_type IN ({row_changed}, {row_deleted}) THEN {touch_close}
            WHEN w.earlier IS NOT NULL AND w.opening = 1 AND w.nth = 1 THEN {touch_close}
            ELSE {touch_none} END,
       CASE WHEN w.opening = 1 THEN {opens_next} ELSE {opens_none} END,
       CASE WHEN w.earlier IS NULL THEN {remember}
            WHEN w.opening = 1 AND {shown} THEN {remember_none} ELSE {remember_row} END,
       w.fault, w.is_delete, CASE WHEN w.next_tick IS NULL THEN 1 ELSE 0 END, w.source_row,
       0, COALESCE(w.old_number, 0) + w.nth, w.happened, w.tick, w.old_key, w.old_from, w.old_to,
       CASE WHEN w.earlier IS NULL THEN {new_from} ELSE {start} END,
       CASE WHEN w.next_tick IS NULL THEN {open} ELSE {end} END,
       {w_columns}
FROM (SELECT w.*, ROW_NUMBER() OVER alike AS nth, LEAD(w.tick) OVER alike AS next_tick
      FROM (SELECT w.*, CASE WHEN w.earlier IS NOT NULL THEN CASE WHEN {same} THEN 0 ELSE 1 END
                             WHEN w.scd_row_type IN ({row_new}, {row_changed}) THEN 1 ELSE 0 END AS opening
            FROM (SELECT w.*, CASE WHEN {w_has_key} THEN LAG(w.tick) OVER by_key END AS earlier,
                         LAG(w.is_delete) OVER by_key AS was_delete{earlier}
                  FROM {classified} w
                  WINDOW by_key AS (PARTITION BY {w_key} ORDER BY w.tick)) w) w
      WINDOW alike AS (PARTITION BY {w_key}, w.opening ORDER BY w.tick)) w
ORDER BY {w_key}, w.opening, w.tick;
