-- Tombstones and empty versions take no facts, but some may point at them.
INSERT INTO {versions} (changed, takes_facts, doomed, surrogate, starts, ends, {key})
SELECT k.changed, CASE WHEN {takes_facts} THEN 1 ELSE 0 END, {doomed}, {d_surrogate}, {start},
    CASE WHEN {d_is_open} THEN NULL ELSE {end} END, {k_key}
FROM {listed_keys} k JOIN {from} d ON {same_key};
