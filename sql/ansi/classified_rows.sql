-- Each row that is not known already, beside its key's current version.
SELECT {named_first} CASE WHEN s.fault <> 0 OR {known} THEN {row_unchanged}
    WHEN {found} THEN {matched_type}
    WHEN s.is_delete = 1 THEN {row_unchanged}
            ELSE {row_new} END AS scd_row_type,
    CASE WHEN {known} THEN 1 ELSE 0 END AS is_known,
    s.fault, s.source_row, s.is_delete, {time} AS happened, {tick} AS tick,
    {old_key} AS old_key, {old_from} AS old_from, {old_to} AS old_to, {old_number} AS old_number,
    {values}
FROM {source} s
{joins}
WHERE {matters} {classify_once};
