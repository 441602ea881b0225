-- Adds whole rows of numbers and times to a work table. As one array they are read four times as fast as from VALUES.
INSERT INTO {table} SELECT * FROM unnest(CAST({rows} AS {table}[]));
