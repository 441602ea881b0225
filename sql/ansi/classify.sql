-- Joins the source to the current versions, and keeps the rows that matter with their scd_row_type:
-- 0 unchanged, 1 new, 2 changed, 3 deleted, 4 overwritten, 7 for the timeline to decide.
INSERT INTO {rows} (scd_row_type, origin, touch, opens, remember, fault, is_delete, is_open, source_row,
    compared_with, version_no, happened, tick, old_key, old_from, old_to, new_from, new_to, {columns})
SELECT CASE w.scd_row_type WHEN {row_changed_throughout} THEN {row_changed} ELSE w.scd_row_type END, {origin_staged},
    CASE WHEN w.scd_row_type IN ({row_changed}, {row_deleted}) THEN {touch_close} ELSE {touch_none} END,
    CASE WHEN w.scd_row_type IN ({row_new}, {row_changed}, {row_changed_throughout}) THEN {opens_next} ELSE {opens_none} END,
    {remember},
    w.fault, w.is_delete, 1, w.source_row, 0, COALESCE(w.old_number, 0) + 1, w.happened, w.tick,
    w.old_key, w.old_from, w.old_to, {new_from}, {open},
    {w_columns}
FROM {classified} w {order};
