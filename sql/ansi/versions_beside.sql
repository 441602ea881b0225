-- The target as a write that is still to come will leave it.
SELECT {values}, CASE WHEN {doomed} THEN 1 ELSE 0 END AS scdd_doomed
FROM {target} d LEFT JOIN (SELECT * FROM {table} cs WHERE {which} {evaluate_once}) c ON {match};
