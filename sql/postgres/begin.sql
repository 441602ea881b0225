-- Begins the run's transaction.
BEGIN ISOLATION LEVEL READ COMMITTED;
