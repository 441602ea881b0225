-- How many versions that lack the current flag belong to the keys of the source's first rows.
SELECT COUNT(*) FROM {first_of_source} s CROSS JOIN {target} d ON {same_key} WHERE {condition};
