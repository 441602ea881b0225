-- What a name without a schema can mean, in the order of the search path.
SELECT n.nspname, c.relname, CASE WHEN c.relkind IN ('i', 'I') THEN 1 ELSE 0 END
FROM unnest(current_schemas(false)) WITH ORDINALITY AS path (name, position)
JOIN pg_namespace n ON n.nspname = path.name
JOIN pg_class c ON c.relnamespace = n.oid
ORDER BY path.position;
