-- A page of the versions that a run ended, rewrote or removed; or inserted, if there is no surrogate key to find.
SELECT c.n, c.kind, {journalled}, {shown_key} FROM {undo} c
WHERE {which} AND c.n BETWEEN {first} AND {last} ORDER BY c.n;
