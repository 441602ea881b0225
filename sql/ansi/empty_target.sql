-- Empties the target for its refill. TRUNCATE would commit, or show readers an empty table.
DELETE FROM {target} WHERE 1 = 1;
