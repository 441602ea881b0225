-- Cuts the versions that are to be rewritten down to the time that they hold both before and after.
SELECT * FROM {table} WHERE {which} AND n BETWEEN {first} AND {last};
