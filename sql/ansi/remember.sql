-- Remembers the rows that no version shows exactly.
INSERT INTO {memory} (added_step, happened, is_delete, is_anchor, {names})
SELECT {step}, happened, is_delete, remember - 1, {names} FROM {change_set} WHERE remember IN (1, 2);
