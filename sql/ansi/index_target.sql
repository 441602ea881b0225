-- One index finds a key's version at a time, and one its current version.
CREATE INDEX {by_key} ON {target} ({indexed}, {from});
CREATE INDEX {by_end} ON {target} ({to}, {indexed});
