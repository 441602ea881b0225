-- For a target without an index. The planner would expect a few journal rows, and read the target once for each.
ANALYZE {undo};
