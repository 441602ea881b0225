-- The key's current version.
LEFT JOIN {target} d {scan} ON {same_key} AND {d_is_open};
