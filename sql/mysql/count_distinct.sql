-- Fewer than the rows if some are repeated, or have a NULL.
SELECT COUNT(DISTINCT {grouped}) FROM {source} s;
