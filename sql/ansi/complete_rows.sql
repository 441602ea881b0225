-- Part of chain_changes, for partial rows. A row that speaks of a column begins a stretch, and the silent rows of that
-- stretch take its value. Those before any such row have the current version's already.
SELECT w.n, w.scd_row_type, w.origin, w.touch, w.opens, w.remember, w.fault, w.is_delete, w.source_row, w.part,
       w.version_no, w.happened, w.tick, w.old_key, w.old_from, w.old_to, w.new_from, w.new_to, {values}
FROM (SELECT w.*{stretches} FROM {easy_rows}
      WINDOW by_key AS (PARTITION BY {w_key} ORDER BY w.tick)) w
