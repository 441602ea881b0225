-- Deletes from staging the rows that the run read, and touches no other.
DELETE {table} FROM {raw} scdd_r
STRAIGHT_JOIN {table} FORCE INDEX ({index}) ON {same_key} AND scdd_r.whole = {whole} {of_part};
