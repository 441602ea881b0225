-- Keys that have a row which matters, and several rows in the source. Classify must keep all of those.
INSERT INTO {repeats} (happened, {key})
SELECT {time}, {s_key}
FROM {source} s WHERE ({s_key}) IN (SELECT {key} FROM {rows} WHERE origin = {origin_staged})
GROUP BY {s_key} HAVING COUNT(*) > 1;
