-- The run may be too recent for the table's statistics.
ANALYZE {undo} (step, kind);
