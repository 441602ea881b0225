-- 1 if the table cannot roll back, 0 if it may commit only in part; and how it is stored.
SELECT 1, COALESCE(t.engine, 'a view')
FROM information_schema.tables t LEFT JOIN information_schema.engines e ON e.engine = t.engine
WHERE t.table_schema = {schema_text} AND t.table_name = {name_text} AND NOT e.transactions <=> 'YES';
