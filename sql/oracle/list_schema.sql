-- The tables, views and sequences of a schema. The last column marks an index.
SELECT u.username, o.object_name, CASE WHEN o.object_type = 'INDEX' THEN 1 ELSE 0 END
FROM all_users u
LEFT JOIN all_objects o ON o.owner = u.username AND o.object_type IN ('TABLE', 'VIEW', 'SEQUENCE', 'INDEX')
WHERE UPPER(u.username) = UPPER({schema})
ORDER BY CASE WHEN u.username = {schema} THEN 0 ELSE 1 END, 3;
