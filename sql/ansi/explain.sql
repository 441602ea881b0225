-- The engine's plan for a statement.
EXPLAIN {statement};
