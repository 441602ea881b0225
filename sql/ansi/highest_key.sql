-- The highest surrogate key in the target.
SELECT MAX({d_surrogate}) FROM {target} d;
