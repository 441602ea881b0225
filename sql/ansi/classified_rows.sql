-- Each row that is not known already, beside its key's current version.
SELECT CASE WHEN s.fault <> 0 THEN 0
    WHEN {found} THEN {matched_type}
    ELSE 1 - s.is_delete END AS scd_row_type,
    s.fault, s.source_row, s.is_delete, {time} AS happened, {tick} AS tick,
    {old_key} AS old_key, {old_from} AS old_from, {old_to} AS old_to, {old_number} AS old_number,
    {values}
FROM {source} s
{joins}
WHERE {matters} {evaluate_once};
