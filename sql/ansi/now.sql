-- The database's clock, in UTC.
SELECT CURRENT_TIMESTAMP FROM {format_table};
