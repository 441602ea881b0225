-- The engine's plan for a statement.
EXPLAIN QUERY PLAN {statement};
