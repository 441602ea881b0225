-- Adds rows that scdd has put together to a work table.
INSERT INTO {table} ({names}) VALUES {rows};
