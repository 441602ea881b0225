-- Roughly how many rows a table has, even if it was never analysed.
SELECT CAST(SUM(CASE WHEN c.reltuples > 0 AND c.relpages > 0 THEN c.reltuples / c.relpages * 1 / 8192 ELSE 0.01 END
    * pg_relation_size(c.oid)) AS bigint)
FROM pg_class c
WHERE c.oid = CAST({table_text} AS regclass) OR c.oid IN (SELECT relid FROM pg_partition_tree(CAST({table_text} AS regclass)));
