-- Rewrites the versions that were corrected, overwritten or moved by a late row.
SELECT * FROM {change_set} cs WHERE touch = {touch_rewrite} AND n BETWEEN {first} AND {last};
