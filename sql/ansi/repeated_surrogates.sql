-- The keys of the versions whose surrogate key another row has too.
SELECT DISTINCT {shown_key}
FROM {target} d
JOIN (SELECT {d_surrogate} AS shared FROM {target} d GROUP BY {d_surrogate} HAVING COUNT(*) > 1) x
    ON x.shared = {d_surrogate};
