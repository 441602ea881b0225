-- For a target without an index. A LIMIT, or a table without statistics, would have it read once for each row.
SET LOCAL enable_nestloop = off;
