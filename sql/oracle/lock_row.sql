-- The target's row keeps two runs apart. DBMS_LOCK would need a grant, and an UPDATE would wait for ever.
SELECT locks FROM {targets_table} WHERE target = {name} FOR UPDATE WAIT {lock_seconds};
