-- A page of the bad rows, whole.
SELECT c.fault, {values}
FROM {change_set} c JOIN {raw} r ON r.n = c.source_row
WHERE c.fault <> 0 AND r.part = {part} AND c.n BETWEEN {first} AND {last}
ORDER BY c.n;
