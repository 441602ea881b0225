-- How far apart the target's lowest and highest keys are, in blocks of 64.
SELECT (CAST(MAX({d_key}) AS bigint) >> 6) - (CAST(MIN({d_key}) AS bigint) >> 6) FROM {target} d;
