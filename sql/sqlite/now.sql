-- The database's clock, in UTC.
SELECT strftime('%Y-%m-%d %H:%M:%f', 'now');
