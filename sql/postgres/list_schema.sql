-- The tables of a schema. The last column marks an index, whose name no table can have.
SELECT n.nspname, c.relname, CASE WHEN c.relkind IN ('i', 'I') THEN 1 ELSE 0 END
FROM pg_namespace n LEFT JOIN pg_class c ON c.relnamespace = n.oid
WHERE lower(n.nspname) = lower({schema})
ORDER BY n.nspname = {schema} DESC;
