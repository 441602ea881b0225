-- Whether a key of the source has an open version without the current flag, or a closed one with it.
SELECT 1 FROM (SELECT DISTINCT {key} FROM {source}) s CROSS JOIN {target} d ON {same_key} WHERE {condition} {limit};
