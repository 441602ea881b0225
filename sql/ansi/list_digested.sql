-- The same where the journal has only their range. A later run may have removed some.
SELECT c.n, {after_insert}, c.n, {shown_key}
FROM (SELECT {d_surrogate} AS n, {d_key_renamed} FROM {target} d
      WHERE {d_surrogate} BETWEEN {first} AND {last} AND {d_has_key}
      UNION ALL
      SELECT {c_surrogate}, {c_key} FROM {undo} c
      WHERE c.step > {step} AND c.kind = {before_remove} AND {c_surrogate} BETWEEN {first} AND {last}) c
ORDER BY c.n;
