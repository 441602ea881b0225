-- Lists the rows read that are like several rows of staging, one of which may have come since.
INSERT INTO {numbers} (listed)
SELECT scdd_r.n FROM {table} JOIN {raw} scdd_r ON scdd_r.address = {address} {of_part} AND scdd_r.whole = {whole}
GROUP BY scdd_r.n HAVING COUNT(*) > 1;
