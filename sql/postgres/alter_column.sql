-- Follows the target, whose column has changed its type.
ALTER TABLE {table} ALTER COLUMN {name} TYPE {type} USING CAST(CAST({name} AS text) AS {bare_type});
