-- A page of the job's rejected rows, oldest first.
SELECT run_number, rejected_at, reason, whole_row FROM {rejects_table}
WHERE job = {job} AND n BETWEEN {first} AND {last}
ORDER BY n;
