-- Live keys that the snapshot lacks are deleted at the run's time.
INSERT INTO {rows} (scd_row_type, origin, touch, opens, remember, fault, is_delete, is_open, source_row,
    compared_with, happened, tick, old_key, old_from, old_to, {key})
SELECT CASE WHEN {simple} THEN {row_deleted} ELSE {row_undecided} END,
       {origin_missing}, {touch_close}, {opens_none}, {remember_none}, 0, 1, 0, 0,
       0, {run_at}, {run_tick}, {d_surrogate}, {d_from}, {d_to}, {d_key}
FROM {target} d
{join_scope}
{join_snapshot}
WHERE {live} AND {not_in_snapshot};
