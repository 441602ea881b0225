-- Gives each fact its key's last version that starts by its time, or else the first.
-- If the table is called "facts", put your own names in place of that and of "event_time".
SELECT f.*, {found}
FROM {table} f
LEFT JOIN {target} d
    ON {same_key}
    AND {holds};
