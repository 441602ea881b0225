-- Copies the versions to show, in order, so that they can be read in pages.
INSERT INTO {copy} (starts, ends, is_delete, {names})
SELECT {d_start}, CASE WHEN {d_is_open} THEN NULL ELSE {end} END, {is_delete}, {values}
FROM {target} d
WHERE {filter}
ORDER BY {d_key}{order};
