-- Deletes the versions that the run inserted, by the range of their surrogate keys.
DELETE FROM {target} WHERE {surrogate} BETWEEN {first} AND {last} AND {has_key};
