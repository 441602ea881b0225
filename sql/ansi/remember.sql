-- Remembers the rows that no version shows exactly.
INSERT INTO {memory} (added_step, happened, is_delete, is_anchor, {names})
SELECT {step}, happened, is_delete, CASE WHEN remember = {remember_anchor} THEN 1 ELSE 0 END, {names}
FROM {change_set} cs WHERE remember IN ({remember_row}, {remember_anchor});
