-- For each overwritten row that the timeline does not get, the versions of its key with the row's values in place.
-- From k.n IS NULL a planner would expect one row, and might read a whole index of the target for each.
INSERT INTO {changes} (n, scd_row_type, origin, touch, opens, remember, fault, is_delete, is_open,
    part, compared_with, version_no, happened, old_key, old_from, old_to, new_from, new_to, {columns})
SELECT {number}, {row_unchanged}, {origin_version}, {touch_rewrite}, {opens_none},
    {remember_none}, 0, {is_delete}, CASE WHEN {d_is_open} THEN 1 ELSE 0 END,
    0, 0, {version}, {d_start}, {d_surrogate}, {d_from}, {d_to}, {d_from}, {d_to}, {values}
FROM {rows} w LEFT JOIN {keys} k ON {w_is_k} JOIN {target} d ON {d_is_w}
WHERE w.scd_row_type = {row_overwritten} AND COALESCE(k.n, 0) < 1 AND {differs};
