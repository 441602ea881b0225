-- Renews a table's statistics.
ANALYZE {table};
