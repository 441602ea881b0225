-- Ends the versions that were changed or deleted.
SELECT old_key, old_from, old_to, new_from, tick, {key}
FROM {change_set} cs WHERE touch = {touch_close} AND n BETWEEN {first} AND {last};
