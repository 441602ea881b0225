-- All facts of these keys may have to move.
INSERT INTO {noted} (changed, infers, {key})
SELECT DISTINCT 1, 0, {d_key} FROM {target} d WHERE {d_has_key} AND {condition};
