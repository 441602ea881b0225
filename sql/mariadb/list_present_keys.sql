-- The keys of a snapshot that is too large to hash, in a table where find_missing can look them up.
INSERT INTO {present} ({key}) SELECT {key} FROM {source} s;
