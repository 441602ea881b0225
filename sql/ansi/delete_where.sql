DELETE FROM {table} WHERE {which};
