{trying} DELETE FROM {table} WHERE 1 = 0;
