-- The live keys, for a limit that is a percentage.
SELECT COUNT(*) FROM {target} d {join_scope} WHERE {live};
