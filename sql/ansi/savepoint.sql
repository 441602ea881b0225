-- A point that the transaction can return to.
SAVEPOINT scdd;
