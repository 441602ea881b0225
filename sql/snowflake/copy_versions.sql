-- Copies the versions to show, so that they can be read in pages. AUTOINCREMENT need not follow ORDER BY.
INSERT INTO {copy} (n, starts, ends, is_delete, {names})
SELECT ROW_NUMBER() OVER (ORDER BY {d_key}{order}),
    {d_start}, CASE WHEN {d_is_open} THEN NULL ELSE {end} END, {is_delete}, {values}
FROM {target} d
WHERE {filter};
