-- A version that is about to be overwritten will no longer show the row that opened it, so that row is remembered.
-- It counts again if a delete of the same time ever replaces the overwriting row.
INSERT INTO {changes} (n, scd_row_type, origin, touch, opens, remember, fault, is_delete, is_open,
    part, compared_with, happened, {columns})
SELECT {number}, {row_unchanged}, {origin_version}, {touch_none}, {opens_none}, {remember_row}, 0, 0, 0,
    0, 0, {d_start}, {values}
FROM {rows} w LEFT JOIN {keys} k ON {w_is_k} JOIN {target} d ON {d_is_w}
WHERE {overwriting} AND COALESCE(k.n, 0) < 1 AND {differs};
