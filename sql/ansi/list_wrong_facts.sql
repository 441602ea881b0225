SELECT COUNT(*), {shown_key} FROM ({query}) c JOIN {table} d ON {match} GROUP BY {c_key} ORDER BY {c_key};
