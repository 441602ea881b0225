-- A change is read twice: its first half rewrites the version that it names, and its second inserts the next.
MERGE INTO {target} d
USING (SELECT c.*, h.half
    FROM {change_set} c CROSS JOIN {halves} h
    WHERE c.n BETWEEN {first} AND {last}
        AND ((h.half = 1 AND c.touch IN ({touch_close}, {touch_rewrite})) OR (h.half = 2 AND c.opens IN ({opens})))) c
ON ({d_is_c} AND c.half = 1)
WHEN MATCHED THEN UPDATE SET {updates}
WHEN NOT MATCHED THEN INSERT ({names}) VALUES ({inserted});
