SELECT COUNT(*) FROM ({query}) c JOIN {table} d ON {match};
