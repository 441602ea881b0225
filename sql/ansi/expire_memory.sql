-- Removes forgotten rows that no undo can bring back.
DELETE FROM {memory} WHERE dropped_step <= {last_step};
