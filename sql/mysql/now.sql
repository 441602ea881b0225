-- The database's clock, in UTC.
SELECT CAST(UTC_TIMESTAMP(6) AS CHAR);
