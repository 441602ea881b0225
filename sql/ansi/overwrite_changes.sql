-- For each overwriting row that the timeline does not get, the versions of its key with the row's values in place.
-- A changed row also ends the open one.
-- From k.n IS NULL a planner would expect one row, and might read a whole index of the target for each.
INSERT INTO {changes} (n, scd_row_type, origin, touch, opens, remember, fault, is_delete, is_open,
    part, compared_with, version_no, happened, old_key, old_from, old_to, new_from, new_to, {columns})
SELECT {number}, {row_unchanged}, {origin_version}, {touch_rewrite}, {opens_none},
    {remember_none}, 0, {is_delete}, CASE WHEN {d_is_open} AND {only_overwrites} THEN 1 ELSE 0 END,
    0, 0, {version}, {d_start}, {d_surrogate}, {d_from}, {d_to}, {d_from},
    CASE WHEN {d_is_open} AND NOT ({only_overwrites}) THEN {end} ELSE {d_to} END, {values}
FROM {rows} w LEFT JOIN {keys} k ON {w_is_k} JOIN {target} d ON {d_is_w}
WHERE {overwriting} AND COALESCE(k.n, 0) < 1 AND {differs};
