-- For facts that are known by the version which they point at: each other span of that version's key.
SELECT o.surrogate AS old_key, w.surrogate, w.starts, w.next_start, w.is_first, {w_key}
FROM {versions} o {then_join} {spans} w ON {same_key}
WHERE {which} AND (w.surrogate IS NULL OR w.surrogate <> o.surrogate) {stored_once};
