-- The dates of the snapshots in the source, oldest first.
SELECT {text} FROM {staged} WHERE snapshot_at IS NOT NULL
GROUP BY snapshot_at ORDER BY snapshot_at;
