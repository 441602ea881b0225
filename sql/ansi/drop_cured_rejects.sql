-- The rejects that were tried again, and are no longer bad.
SELECT {listed} AS listed FROM {raw} r
LEFT JOIN (SELECT source_row FROM {change_set} cs WHERE fault <> 0) bad ON bad.source_row = r.n
WHERE r.n > {last} AND bad.source_row IS NULL {stored_once};
