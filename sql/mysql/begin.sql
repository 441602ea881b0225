-- Begins the run's transaction.
START TRANSACTION;
