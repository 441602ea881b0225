-- The format of scdd's tables.
SELECT MAX(format_version) FROM {format_table};
