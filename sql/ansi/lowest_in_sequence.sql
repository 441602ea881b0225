-- Each key's row with the lowest `sequence`.
SELECT * FROM (SELECT {w_key}, {sequence}, ROW_NUMBER() OVER (PARTITION BY {w_key} ORDER BY {sequence}) AS nth
               FROM {rows} w) w
WHERE w.nth = 1;
