-- The highest version number that the rewritten keys have or will have.
SELECT MAX(CASE WHEN {held} < {wanted} THEN {wanted} ELSE {held} END)
FROM (SELECT * FROM {table} WHERE {which}) c JOIN {target} d ON {same_key};
