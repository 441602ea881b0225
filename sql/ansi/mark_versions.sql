-- Marks the keys that the job loaded before it met a row without a watermark.
INSERT INTO {marks} (job, added_step, {key})
SELECT {job}, {step}, {d_key} FROM {target} d WHERE {d_has_key} AND {own} GROUP BY {d_key};
