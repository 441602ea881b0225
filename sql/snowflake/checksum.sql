-- Changes with any row.
SELECT COUNT(*), HASH_AGG({row}) FROM {relation} r WHERE {filter};
