-- Whether there are enough live keys for a limit that is a percentage.
SELECT COUNT(*) FROM (SELECT 1 AS one FROM {target} d {join_scope} WHERE {live} {ordered} {limit}) x;
