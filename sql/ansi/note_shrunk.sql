-- A version without a surrogate key is found by its start and end, which have just changed.
UPDATE {table} SET {from} = {start}, {to} = {end} WHERE {which};
