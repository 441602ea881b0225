-- Whether staging now holds more rows like one that was read than the run has read. Only then are twins sought.
SELECT COUNT(*) FROM (
    SELECT address
    FROM (SELECT scdd_r.address, 1 AS was_read FROM {raw} scdd_r WHERE 1 = 1 {of_part}
          UNION ALL SELECT {address}, 0 FROM {table}) x
    GROUP BY address HAVING SUM(was_read) > 0 AND COUNT(*) > 2 * SUM(was_read)) x;
