-- Nothing else gives a temporary table statistics, without which joins to it are planned blind.
ANALYZE {table} ({analyzed});
