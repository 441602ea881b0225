-- Whether a table of a thousand rows or more was last analysed when it had a handful.
-- SQLite would then read it whole for each row that is joined to it.
SELECT MAX(CAST(stat AS INTEGER)) < 100 AND (SELECT COUNT(*) FROM (SELECT 1 FROM {table} LIMIT 1000)) = 1000
FROM {statistics_table} WHERE tbl = {name_text} COLLATE NOCASE;
