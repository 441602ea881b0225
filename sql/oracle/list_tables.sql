-- What a name without a schema can mean. The last column marks an index.
SELECT owner, object_name, CASE WHEN object_type = 'INDEX' THEN 1 ELSE 0 END
FROM all_objects
WHERE owner = SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA') AND object_type IN ('TABLE', 'VIEW', 'SEQUENCE', 'INDEX')
ORDER BY 3;
