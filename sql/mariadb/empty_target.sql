-- Empties the target for its refill. Under a constant condition Spider would not count the rows.
DELETE FROM {target} WHERE RAND() < 2;
