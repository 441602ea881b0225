-- Reads the source once, as it is.
INSERT INTO {raw} (part, address, whole, {names})
SELECT {part}, scdd_address, scdd_whole, {names}
FROM {relation} r
WHERE {filter};
