-- Begins a transaction that writes only work tables.
BEGIN;
