{trying} UPDATE {table} SET {name} = NULL WHERE 1 = 0;
