-- Replaces the state kept under a name.
UPDATE {table} SET state = {state} WHERE {column} = {name};
