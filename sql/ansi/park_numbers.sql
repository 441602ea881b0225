-- Moves version numbers out of the way, so that a unique index allows the new ones in any order.
SELECT * FROM {table} WHERE {which} AND n BETWEEN {first} AND {last};
