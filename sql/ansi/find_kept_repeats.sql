-- Keys that have a row which matters, and several rows in the source. Classify must keep all of those.
INSERT INTO {repeats} (happened, {key})
SELECT {time}, {s_key}
FROM {source} s JOIN (SELECT DISTINCT {key} FROM {rows} WHERE origin = {origin_staged}) w ON {same_key}
GROUP BY {s_key} HAVING COUNT(*) > 1;
