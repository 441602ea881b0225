-- Free pages and the write-ahead log hold old rows.
VACUUM;
PRAGMA wal_checkpoint(TRUNCATE);
