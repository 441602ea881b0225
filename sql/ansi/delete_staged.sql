-- Deletes from staging the rows that the run read.
DELETE FROM {table}
WHERE EXISTS (SELECT 1 FROM {raw} scdd_r WHERE scdd_r.address = {address} {of_part} AND scdd_r.whole = {whole});
