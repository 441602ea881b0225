-- Where the engine has no named locks, the target's row keeps two runs apart.
UPDATE {targets_table} SET locks = locks + 1 WHERE target = {name};
