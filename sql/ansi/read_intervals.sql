-- Reads one of several sources. All of its rows are left to the timeline.
INSERT INTO {rows} (scd_row_type, origin, touch, opens, remember, fault, is_delete, part, source_row, compared_with,
    happened, tick, ends, {columns})
SELECT {row_undecided}, {origin_staged}, {touch_none}, {opens_none}, {remember_none},
       w.fault, 0, {part}, w.source_row, 0, w.happened, {tick}, w.ends, {w_columns}
FROM ({source}) w;
