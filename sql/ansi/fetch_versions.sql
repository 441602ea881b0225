-- The versions of the keys that go through the timeline.
INSERT INTO {rows} (origin, fault, is_delete, is_open, flagged, version_no, happened, tick, ends,
    old_key, old_from, old_to, {columns})
SELECT {origin_version}, 0, {is_delete}, CASE WHEN {d_is_open} THEN 1 ELSE 0 END, {flagged}, {number},
    {d_start}, {tick}, CASE WHEN {d_is_open} THEN NULL ELSE {end} END,
    {d_surrogate}, {d_from}, {d_to}, {values}
FROM {keys} k JOIN {target} d ON {same_key}
WHERE {wanted};
