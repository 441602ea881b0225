-- The rows of the journal that undo will rewrite: how many, and between which numbers.
SELECT COUNT(*), MIN(n), MAX(n) FROM {undo} WHERE {which};
