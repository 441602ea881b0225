-- The changes of the keys that the timeline does not get. A row that differs from the one before it opens a version,
-- which ends where the next such row opens one. The first of them closes the version that the key has.
INSERT INTO {changes} (n, scd_row_type, origin, touch, opens, remember, fault, is_delete, is_open, source_row,
    part, compared_with, version_no, happened, tick, old_key, old_from, old_to, new_from, new_to, {columns})
SELECT w.place,
       CASE WHEN w.earlier IS NULL THEN w.scd_row_type WHEN w.opening = 1 THEN {row_changed} ELSE {row_unchanged} END,
       w.origin,
       CASE WHEN w.earlier IS NULL THEN w.touch
            WHEN w.opening = 1 AND w.nth = 1 THEN {touch_close}
            ELSE {touch_none} END,
       CASE WHEN w.opening = 1 THEN {opens_next} ELSE {opens_none} END,
       CASE WHEN w.earlier IS NULL THEN w.remember
            WHEN w.opening = 1 AND {shown} THEN {remember_none}
            ELSE {remember_row} END,
       w.fault, w.is_delete, CASE WHEN w.next_tick IS NULL THEN 1 ELSE 0 END, w.source_row,
       w.part, 0, w.version_no + w.nth - 1, w.happened, w.tick, w.old_key, w.old_from, w.old_to,
       CASE WHEN w.earlier IS NULL THEN w.new_from ELSE {start} END,
       CASE WHEN w.next_tick IS NULL THEN w.new_to ELSE {end} END,
       {w_columns}
FROM ({chained}) w;
