-- Like find_unusual_keys, and also the keys whose older versions stand in the way of a shortcut.
INSERT INTO {hard} ({key})
SELECT {w_key} FROM {keyed} w JOIN {target} d ON {d_is_w}
GROUP BY {w_key}
HAVING SUM(CASE WHEN {d_is_open} THEN 1 WHEN {uneven} THEN 2 ELSE 0 END) <> 1;
