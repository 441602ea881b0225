-- Keys for which the target does not show what was written.
SELECT {top} {shown_key}
FROM (SELECT * FROM {table} x WHERE {which}) c LEFT JOIN {target} d ON {match}
WHERE CASE WHEN {found} THEN 1 ELSE 0 END = {wrong} {limit};
