-- The database's clock, in UTC.
SELECT CAST(clock_timestamp() AT TIME ZONE 'UTC' AS text);
