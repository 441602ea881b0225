-- No pragma tells a column's collation, but a union compares as its first part does.
SELECT CASE WHEN v = 'A' THEN 'NOCASE' WHEN v = 'a ' THEN 'RTRIM' END
FROM (SELECT t.{name} AS v FROM {table} t WHERE 0 UNION ALL SELECT 'a' LIMIT 1);
