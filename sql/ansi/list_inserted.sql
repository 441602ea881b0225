-- A page of the versions that a run inserted.
SELECT c.n, c.kind, {found}, {shown_key}
FROM (SELECT * FROM {undo} WHERE {which} AND n BETWEEN {first} AND {last}) c
LEFT JOIN {target} d ON {in_target}
LEFT JOIN {undo} l ON {in_later} AND l.step > {step} AND l.kind <= {before_remove}
ORDER BY c.n, l.step;
