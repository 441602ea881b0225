-- Part of a copy that met a value which the target's type refuses. It is halved until the row is found.
SELECT w.source_row, {fault} AS fault, w.is_delete, w.happened, w.ends, w.snapshot_at, {w_columns}
FROM ({source}) w
WHERE w.source_row BETWEEN {first} AND {last};
