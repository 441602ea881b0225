-- Fewer than the rows if some are repeated.
SELECT COUNT(*) FROM (SELECT DISTINCT {grouped} FROM {source} s) x;
