{trying} SELECT 1 FROM {table} WHERE 1 = 0;
