-- Every key that has a row, for the strategy that leaves all to the timeline.
INSERT INTO {hard} ({key})
SELECT DISTINCT {w_key} FROM {rows} w WHERE {w_has_key};
