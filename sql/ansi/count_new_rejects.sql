-- The bad rows that are not set aside already.
SELECT COUNT(DISTINCT x.digest) FROM {rejected} x
WHERE NOT EXISTS (SELECT 1 FROM {rejects_table} r WHERE r.job = {job} AND r.digest = x.digest);
