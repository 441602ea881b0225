-- Changes with any row.
SELECT COUNT(*), SUM(CAST(CONV(LEFT({digest_open}{row}{digest_close}, 15), 16, 10) AS UNSIGNED))
FROM {relation} r WHERE {filter};
