-- Reads the source once, and converts its values to the target's types.
INSERT INTO {staged} (source_row, fault, is_delete, happened, snapshot_at, {columns})
SELECT w.source_row, w.fault, w.is_delete, w.happened, w.snapshot_at, {w_columns}
FROM ({source}) w;
