-- How much of a second a type keeps, which some drivers do not tell.
SELECT CAST({time} AS {type}), COUNT(*) FROM {table} WHERE 1 = 0;
