-- Roughly how many rows a table has. One without row numbers takes the outer NULL for them, and is counted.
SELECT COALESCE((SELECT MAX(_rowid_) FROM {table}), (SELECT COUNT(*) FROM {table})) FROM (SELECT NULL AS _rowid_);
