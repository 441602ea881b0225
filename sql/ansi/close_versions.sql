-- Ends the versions that were changed or deleted.
SELECT old_key, old_from, old_to, tick, {key} FROM {change_set} WHERE touch = 1 AND n BETWEEN {first} AND {last};
