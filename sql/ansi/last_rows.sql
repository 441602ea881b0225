-- Each key once or twice, after classify_chains.
SELECT * FROM {rows} WHERE is_open = 1;
