{start} = (SELECT MAX({other_start}) FROM {target} v
        WHERE {candidate});
