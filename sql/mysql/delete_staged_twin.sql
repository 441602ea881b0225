-- Deletes just one row of staging for a row read, which is then done with.
DELETE FROM {table}
WHERE EXISTS (SELECT 1 FROM {raw} scdd_r WHERE scdd_r.n = (SELECT listed FROM {numbers} WHERE n = {row})
    AND scdd_r.address = {address} {of_part} AND scdd_r.whole = {whole})
LIMIT 1;
DELETE FROM {raw} WHERE n = (SELECT listed FROM {numbers} WHERE n = {row});
