-- Begins a transaction in which a source in another database shows the same rows twice.
SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;
START TRANSACTION READ ONLY;
