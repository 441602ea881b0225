-- Numbers the rows in the order in which the timeline reads them. AUTOINCREMENT need not follow ORDER BY.
INSERT INTO {events} (n, key_no, origin, remember, fault, is_delete, is_open, flagged, part, source_row, version_no,
    happened, tick, ends, old_key, old_from, old_to, {columns})
SELECT ROW_NUMBER() OVER (ORDER BY k.n, {order}, w.old_key, w.n),
    k.n, w.origin, w.remember, w.fault, w.is_delete, w.is_open, w.flagged, w.part, w.source_row, w.version_no,
    w.happened, w.tick, w.ends, w.old_key, w.old_from, w.old_to, {w_columns}
FROM {rows} w JOIN {keys} k ON {w_is_k};
