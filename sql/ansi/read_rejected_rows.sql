-- A page of the rows to try again.
SELECT n, whole_row FROM {rejects_table} WHERE job = {job} AND n BETWEEN {first} AND {last} ORDER BY n;
