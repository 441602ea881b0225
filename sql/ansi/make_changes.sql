-- Turns each of the timeline's answers into a change, with the values of the row that it names.
INSERT INTO {changes} (n, scd_row_type, origin, touch, opens, remember, fault, is_delete, is_open, source_row,
    part, compared_with, version_no, happened, tick, old_key, old_from, old_to, new_from, new_to, {columns})
SELECT x.n, x.scd_row_type, w.origin, x.touch, x.opens, x.remember, x.fault, x.is_delete,
    CASE x.ending WHEN {end_kept} THEN w.is_open WHEN {end_open} THEN 1 ELSE 0 END, w.source_row,
    w.part, x.compared_with, x.version_no, COALESCE(x.happened, w.happened), x.ends, w.old_key, w.old_from, w.old_to,
    CASE WHEN x.starts IS NULL THEN w.old_from ELSE {start} END,
    CASE x.ending WHEN {end_kept} THEN w.old_to WHEN {end_open} THEN {open} ELSE {end} END,
    {w_columns}
FROM {edits} x JOIN {events} w ON w.n = x.base;
