-- Begins the run's transaction.
BEGIN TRANSACTION;
