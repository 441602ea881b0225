-- Starts to keep state under a name. No key is enforced, so an INSERT could add the name twice.
MERGE INTO {table} d USING (SELECT 1 AS n) c ON d.{column} = {name}
WHEN NOT MATCHED THEN INSERT ({column}, state) VALUES ({name}, {state});
