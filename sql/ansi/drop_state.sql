-- Stops keeping state under a name.
DELETE FROM {table} WHERE {column} = {name};
