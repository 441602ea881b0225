-- A page of the copy.
SELECT {values} FROM {parked_rows} r WHERE r.n BETWEEN {first} AND {last};
