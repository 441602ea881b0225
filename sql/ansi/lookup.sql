-- Gives each fact the version of its key that was true at its time.
-- Put your own names in place of "facts" and "event_time".
SELECT f.*, {found}
FROM facts f
LEFT JOIN {target} d
    ON {same_key}
    AND {holds};
