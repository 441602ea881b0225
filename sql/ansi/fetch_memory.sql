-- The remembered rows of the keys that go through the timeline.
INSERT INTO {rows} (origin, fault, is_delete, remember, source_row, happened, tick, {columns})
SELECT 2, 0, m.is_delete, 1 + m.is_anchor, m.n, m.happened, {tick}, {values}
FROM {keys} k JOIN {memory} m ON {same_key}
WHERE m.dropped_step IS NULL;
