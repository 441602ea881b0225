-- A page of the rejects of every job that has run on the target.
SELECT n, whole_row FROM {rejects_table}
WHERE n BETWEEN {first} AND {last} AND job IN (SELECT job FROM {runs_table} WHERE target = {name}) ORDER BY n;
