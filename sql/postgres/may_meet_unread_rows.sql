-- A snapshot does not hide the rows of a partition that is attached later, or those of a foreign table.
SELECT COUNT(*) FROM pg_class WHERE oid = CAST({table_text} AS regclass) AND (relkind <> 'r' OR relhassubclass);
