-- 1 if the table cannot roll back, 0 if it may commit only in part; and how it is stored.
SELECT 0, 'foreign tables, whose servers commit one after the other'
FROM pg_class c
WHERE c.relkind = 'f' AND (c.oid = CAST({table_text} AS regclass)
    OR c.oid IN (SELECT relid FROM pg_partition_tree(CAST({table_text} AS regclass))))
LIMIT 1;
