-- The state kept under a name.
SELECT state FROM {table} WHERE {column} = {name};
