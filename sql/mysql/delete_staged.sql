-- Deletes from staging the rows that the run read. The scan waits for any uncommitted row that it meets, so it
-- stops at the last row that it is to delete.
DELETE FROM {table}
WHERE EXISTS (SELECT 1 FROM {raw} scdd_r WHERE scdd_r.address = {address} {of_part} AND scdd_r.whole = {whole})
LIMIT {row};
