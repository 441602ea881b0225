-- Copies the versions to show, in order, so that they can be read in pages.
INSERT INTO {copy} ({names})
SELECT {values} FROM {target} d WHERE {filter}
ORDER BY {d_key}{order};
