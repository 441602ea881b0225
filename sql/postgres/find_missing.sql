-- Live keys that the snapshot lacks are deleted at the run's time.
-- They pass through a table of their own, for the reasons that classify_in_parallel gives.
SET LOCAL work_mem = '4MB';
CREATE TEMPORARY TABLE scdd_missing (scd_row_type, old_key, old_from, old_to, {key}) AS
SELECT CASE WHEN {simple} THEN {row_deleted} ELSE {row_undecided} END, {d_surrogate}, {d_from}, {d_to}, {d_key}
FROM {target} d
{join_scope}
{join_snapshot}
WHERE {live} AND {not_in_snapshot};
SET LOCAL work_mem = '{work_mem}';
INSERT INTO {rows} (scd_row_type, origin, touch, opens, remember, fault, is_delete, is_open, source_row,
    compared_with, happened, tick, old_key, old_from, old_to, {key})
SELECT scd_row_type, {origin_missing}, {touch_close}, {opens_none}, {remember_none}, 0, 1, 0, 0,
       0, {run_at}, {run_tick}, old_key, old_from, old_to, {key}
FROM scdd_missing ORDER BY {key};
DROP TABLE pg_temp.scdd_missing;
