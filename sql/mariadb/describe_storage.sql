-- 1 if the table cannot roll back, 0 if it may commit only in part; and how it is stored.
-- Spider's setting is read from the catalog, since naming it is an error where Spider is not loaded.
SELECT t.engine IS NULL OR t.engine <> 'SPIDER',
    IF(t.engine = 'SPIDER', 'Spider without spider_internal_xa, whose servers commit one after the other',
        COALESCE(t.engine, 'a view'))
FROM information_schema.tables t LEFT JOIN information_schema.engines e ON e.engine = t.engine
WHERE t.table_schema = {schema_text} AND t.table_name = {name_text}
    AND (NOT e.transactions <=> 'YES' OR (t.engine = 'SPIDER' AND NOT EXISTS (
        SELECT 1 FROM information_schema.session_variables
        WHERE variable_name = 'SPIDER_INTERNAL_XA' AND variable_value = 'ON')));
