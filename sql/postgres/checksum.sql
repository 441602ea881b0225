-- Changes with any row.
SELECT COUNT(*), SUM(hashtextextended({row}, 0)) FROM {relation} r WHERE {filter};
