-- Marks the keys of the rows that have a watermark.
INSERT INTO {marks} (job, added_step, {key})
SELECT {job}, {step}, {s_key}
FROM ({source}) s LEFT JOIN {marks} m ON {same_key} AND m.job = {job}
WHERE s.fault = 0 AND m.n IS NULL
GROUP BY {s_key};
