-- A page of the versions to show.
SELECT {values} FROM {copy} w WHERE w.n BETWEEN {first} AND {last} ORDER BY w.n;
