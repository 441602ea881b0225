-- Part of chain_changes: each row with the one before it, whether it opens a version, and the next row that does.
SELECT w.*, {place_in_chain} AS place,
       ROW_NUMBER() OVER alike AS nth, LEAD(w.tick) OVER alike AS next_tick
FROM (SELECT w.*, CASE WHEN w.earlier IS NULL THEN CASE WHEN w.opens = {opens_none} THEN 0 ELSE 1 END
                       WHEN {same} THEN 0 ELSE 1 END AS opening
      FROM (SELECT w.*, CASE WHEN {w_has_key} THEN LAG(w.n) OVER by_key END AS earlier{earlier}
            FROM {completed}
            WINDOW by_key AS (PARTITION BY {w_key} ORDER BY w.tick)) w) w
WINDOW alike AS (PARTITION BY {w_key}, w.opening ORDER BY w.tick);
