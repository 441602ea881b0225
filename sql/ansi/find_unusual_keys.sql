-- Keys that have versions, but not exactly one that is current: they return, or their history is broken.
-- Also keys with a closed version that lacks their overwritten values, or ends after the current one starts.
-- Other closed versions count for nothing, so they may be dropped before the grouping.
-- So may the version that the join found, which an index can then skip unread.
INSERT INTO {hard} ({key})
SELECT {w_key}
FROM {numbered} w JOIN {searched} d ON {d_is_w}
WHERE {in_doubt} AND {unseen}
    AND CASE WHEN {d_is_open} OR {uneven} THEN 1 WHEN {dropped} THEN 0 ELSE 1 END = 1
GROUP BY w.n, {w_key}
HAVING SUM(CASE WHEN {d_is_open} THEN 1 WHEN {uneven} THEN 2 WHEN {ends_in_time} THEN 0 ELSE 2 END) <> {open_unseen};
