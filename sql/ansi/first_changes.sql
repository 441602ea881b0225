-- The source's rows as a change set in which each opens its key's first version.
SELECT {number} AS n, {touch_none} AS touch, {opens_fresh} AS opens, 0 AS fault, 0 AS source_row, 0 AS is_delete,
    {no_key} AS old_key, {no_key} AS new_key, 1 AS is_open, 1 AS version_no, {new_from} AS new_from, {open} AS new_to,
    {values}
FROM {source} s WHERE {clean};
