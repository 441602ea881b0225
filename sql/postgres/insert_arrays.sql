-- Adds another database's rows to a work table, from an array of texts for each column.
INSERT INTO {table} ({names}) SELECT {values} FROM (SELECT {arrays}) u;
