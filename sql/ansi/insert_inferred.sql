-- A member for each key that only facts have so far.
INSERT INTO {target} ({names}) SELECT {values} FROM {keys} c WHERE c.n BETWEEN {first} AND {last};
