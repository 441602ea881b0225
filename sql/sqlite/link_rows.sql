-- classify_chains without windows, which are slow here. The rows are numbered in order, and each looks up the one before
-- it, `p`, and the next that opens a version. Earlier rows may be updated already: the first that opens is the same.
{classify};
UPDATE {rows} AS w SET (scd_row_type, touch, opens, remember, is_open, new_from, new_to) = (
    SELECT CASE WHEN p.n IS NULL OR w.scd_row_type = {row_undecided} THEN w.scd_row_type
                WHEN p.tick = w.tick OR p.is_delete + w.is_delete > 0
                     OR (p.opens = {opens_none} AND p.tick <= {old_start}) THEN {row_undecided}
                WHEN p.same THEN {row_unchanged} ELSE {row_changed} END,
           CASE WHEN p.n IS NULL THEN w.touch
                WHEN p.same OR p.opens <> {opens_none} THEN {touch_none}
                WHEN (SELECT {x_is_w} FROM {rows} x
                      WHERE x.n < p.n AND (x.opens = {opens_none} AND {x_is_w}) IS NOT TRUE
                      ORDER BY x.n DESC LIMIT 1) THEN {touch_none}
                ELSE {touch_close} END,
           CASE WHEN p.n IS NULL THEN w.opens WHEN p.same THEN {opens_none} ELSE {opens_next} END,
           CASE WHEN p.n IS NULL THEN w.remember WHEN {shown} AND NOT p.same THEN {remember_none} ELSE {remember_row} END,
           p.next_tick IS NULL AND NOT p.same,
           CASE WHEN p.n IS NULL THEN w.new_from ELSE {start} END,
           CASE WHEN p.next_tick IS NULL THEN w.new_to ELSE {end} END
    FROM (SELECT p.*, CASE WHEN NOT p.same THEN (
                 SELECT CASE WHEN {x_is_w} THEN x.tick END FROM {rows} x
                 WHERE x.n > w.n AND ({x_is_w} AND {x_is_same}) IS NOT TRUE ORDER BY x.n LIMIT 1) END AS next_tick
          FROM (SELECT p.n, p.tick, p.is_delete, p.opens, p.n IS NOT NULL AND {same} AS same
                FROM (SELECT 1) LEFT JOIN {rows} p ON p.n = w.n - 1 AND {p_is_w} {evaluate_once}) p
          {evaluate_once}) p);
