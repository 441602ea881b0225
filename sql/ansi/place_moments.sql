-- Sorts the times of facts among their key's spans. A span's step is its number less that of the span before, so a
-- running sum names the last one. MariaDB would take a running MAX anew for each row.
INSERT INTO {moments} (moment, old_key, span, {key})
SELECT w.moment, w.old_key, w.span, {w_key}
FROM (SELECT w.is_fact, w.moment, w.old_key, {w_key}, SUM(w.step) OVER (PARTITION BY {w_key}
             ORDER BY w.is_first DESC, w.moment, w.is_fact ROWS UNBOUNDED PRECEDING) AS span
      FROM (SELECT DISTINCT 1 AS is_fact, 0 AS is_first, 0 AS step, {time} AS moment, {old_key} AS old_key, {k_key}
            FROM {facts} AND {time} IS NOT NULL
            UNION ALL
            SELECT 0, w.is_first,
                w.n - COALESCE(LAG(w.n) OVER (PARTITION BY {w_key} ORDER BY w.is_first DESC, w.starts), 0),
                w.starts, NULL, {w_key}
            FROM {spans} w
            WHERE w.is_first = 1 OR w.starts < w.next_start OR (w.starts IS NOT NULL AND w.next_start IS NULL)) w) w
WHERE w.is_fact = 1;
