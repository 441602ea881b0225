-- Empties a table, inside the transaction.
DELETE FROM {table};
