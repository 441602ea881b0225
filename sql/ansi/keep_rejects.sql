-- Sets aside the bad rows that are not set aside already.
INSERT INTO {rejects_table} (job, digest, run_number, rejected_at, reason, whole_row)
SELECT {job}, x.digest, {number}, {started_at}, x.reason, x.whole_row
FROM {rejected} x
WHERE NOT EXISTS (SELECT 1 FROM {rejects_table} r WHERE r.job = {job} AND r.digest = x.digest)
ORDER BY x.n;
DELETE FROM {rejected};
