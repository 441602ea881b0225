-- A page of the versions to show.
SELECT {start}, {end}, w.is_delete, {values} FROM {copy} w WHERE w.n BETWEEN {first} AND {last} ORDER BY w.n;
