-- The source's rows, those that a first load cannot simply insert, and the newest time.
SELECT COUNT(*), SUM(CASE WHEN {clean} THEN 0 ELSE 1 END), {newest} FROM {source} s;
