-- Fewer than the rows of a first load, if the source gained a repeated key after it was checked.
SELECT COUNT(*) FROM (SELECT DISTINCT {d_key} FROM {target} d WHERE {d_has_key}) x;
