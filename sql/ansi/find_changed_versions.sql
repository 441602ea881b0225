-- Versions that are no longer as the run left them.
SELECT {top} {shown_key}
FROM {undo} c LEFT JOIN {target} d ON {match} AND {untouched}
WHERE c.step = {step} AND c.kind IN ({before_close}, {after_insert}, {after_inheriting}, {after_rewrite})
GROUP BY c.kind, c.n, {c_key} HAVING COUNT({d_first_key}) <> 1 {limit};
