SELECT COUNT(*) FROM {table} d WHERE {match};
