-- The remembered rows of the keys that go through the timeline.
INSERT INTO {rows} (origin, fault, is_delete, remember, source_row, version_no, happened, tick, {columns})
SELECT {origin_memory}, 0, m.is_delete, CASE WHEN m.is_anchor = 1 THEN {remember_anchor} ELSE {remember_row} END,
       m.n, m.added_step, m.happened, {tick}, {values}
FROM {keys} k JOIN {memory} m ON {same_key}
WHERE m.dropped_step IS NULL;
