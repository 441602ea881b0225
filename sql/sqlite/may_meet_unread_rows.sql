-- While a run holds the write lock, only a trigger can change staging.
SELECT COUNT(*) FROM main.sqlite_master WHERE type = 'trigger';
