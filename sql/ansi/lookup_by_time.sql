{time} IS NOT NULL AND {start} = COALESCE(
        (SELECT MAX({other_start}) FROM {target} v
         WHERE {candidate}
             AND {other_start} <= {time}),
        (SELECT MIN({other_start}) FROM {target} v
         WHERE {candidate}));
