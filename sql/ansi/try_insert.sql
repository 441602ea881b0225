{trying} INSERT INTO {table} ({name}) SELECT NULL FROM (SELECT 1 AS one) x WHERE 1 = 0;
