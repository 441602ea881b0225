-- The highest value loaded, if it is past the watermark.
SELECT {highest}
FROM {raw} r
LEFT JOIN (SELECT source_row FROM {change_set} cs WHERE fault <> 0) bad ON bad.source_row = r.n
WHERE bad.source_row IS NULL AND {beyond};
