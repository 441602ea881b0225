-- Begins a transaction in which every pass over the source sees the same rows.
BEGIN ISOLATION LEVEL REPEATABLE READ;
