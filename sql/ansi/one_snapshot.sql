-- The rows of one date. A row without a date is a bad row of each.
SELECT * FROM {staged} WHERE snapshot_at = {snapshot} OR snapshot_at IS NULL;
