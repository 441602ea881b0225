-- Rows that could conflict. Classify keeps them all, even one that looks unchanged.
INSERT INTO {repeats} (happened, {key})
SELECT {time}, {s_key} FROM {source} s GROUP BY {grouped} HAVING COUNT(*) > 1;
