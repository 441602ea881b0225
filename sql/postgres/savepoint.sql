-- A statement that fails would otherwise end the transaction.
SAVEPOINT scdd;
