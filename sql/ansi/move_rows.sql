-- Takes state to its new home.
INSERT INTO {table} ({names}) SELECT {names} FROM {from} WHERE {which} ORDER BY {order};
DELETE FROM {from} WHERE {which};
