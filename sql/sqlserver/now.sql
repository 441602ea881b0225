-- The database's clock, in UTC.
SELECT CONVERT(varchar(27), SYSUTCDATETIME(), 121);
