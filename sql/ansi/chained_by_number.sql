-- As chained_rows, for an engine whose windows copy every column that they see. These see only the numbers of the rows,
-- and the values are looked up.
SELECT w.*, x.place, x.earlier, x.opening, x.nth, x.next_tick
FROM (SELECT w.n, w.earlier, w.opening, {place_in_chain} AS place,
             ROW_NUMBER() OVER alike AS nth, LEAD(w.tick) OVER alike AS next_tick
      FROM (SELECT w.n, {w_key}, w.tick, x.earlier,
                   CASE WHEN x.earlier IS NULL THEN CASE WHEN w.opens = {opens_none} THEN 0 ELSE 1 END
                        WHEN {same} THEN 0 ELSE 1 END AS opening
            FROM (SELECT w.n,
                         CASE WHEN {w_has_key} THEN LAG(w.n) OVER (PARTITION BY {w_key} ORDER BY w.tick) END AS earlier
                  FROM {completed}) x
            {join_in_order} {rows} w ON w.n = x.n
            LEFT JOIN {rows} p ON p.n = x.earlier) w
      WINDOW alike AS (PARTITION BY {w_key}, w.opening ORDER BY w.tick)) x
{join_in_order} {rows} w ON w.n = x.n;
