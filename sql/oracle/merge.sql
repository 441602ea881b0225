-- A change is read twice: its first half rewrites the version that it names, and its second inserts the next.
-- A column that ON names cannot be updated, so the version is found first, and matched by its ROWID.
MERGE INTO {target} d
USING (SELECT c.*, d.ROWID AS scdd_address
    FROM {change_set} c CROSS JOIN {halves} h LEFT JOIN {target} d ON h.half = 1 AND {d_is_c}
    WHERE c.n BETWEEN {first} AND {last}
        AND ((h.half = 1 AND c.touch IN ({touch_close}, {touch_rewrite})) OR (h.half = 2 AND c.opens IN ({opens})))) c
ON (d.ROWID = c.scdd_address)
WHEN MATCHED THEN UPDATE SET {updates}
WHEN NOT MATCHED THEN INSERT ({names}) VALUES ({inserted});
