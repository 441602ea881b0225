UPDATE {table} SET job = {job} WHERE job = {former};
