-- The engine's plan for a statement.
EXPLAIN USING TEXT {statement};
