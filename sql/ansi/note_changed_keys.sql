-- All facts of these keys may have to move.
INSERT INTO {noted} (changed, infers, {key}) SELECT 1, 0, {key} FROM {table} w WHERE {which};
