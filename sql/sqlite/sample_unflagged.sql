-- How many versions that lack the current flag belong to the keys of the source's first rows.
SELECT COUNT(*) FROM (SELECT * FROM {source} x {limit}) s CROSS JOIN {target} d ON {same_key} WHERE {condition};
