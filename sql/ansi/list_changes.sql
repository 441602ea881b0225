-- A page of the rows that change something: for each column whether it differs, and its old and new value.
SELECT c.scd_row_type, {shown_key}{values}
FROM {change_set} c
{joins}
WHERE c.scd_row_type <> {row_unchanged} AND c.fault = 0 AND c.n BETWEEN {first} AND {last}
ORDER BY c.n;
