-- Adds another database's rows to a work table. The driver sends a batch of them at once.
INSERT INTO {table} ({names}) VALUES ({values});
