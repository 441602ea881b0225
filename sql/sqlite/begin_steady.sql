-- Begins a transaction in which a source in another database shows the same rows twice.
BEGIN;
