-- The source's rows in the target's terms. A fault other than 0 marks a bad row.
SELECT {source_row} AS source_row, {fault} AS fault, {is_delete} AS is_delete,
    {happened} AS happened, {ends} AS ends, {snapshot_at} AS snapshot_at,
    {values}
FROM {relation} r
WHERE {filter} {evaluate_once};
