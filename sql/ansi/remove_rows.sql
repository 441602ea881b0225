-- Removes the deleted keys of a plain type 1 table, or the versions that would be empty.
SELECT old_key, old_from, old_to, {key}
FROM {change_set} cs WHERE touch = {touch_remove} AND n BETWEEN {first} AND {last};
