-- One index finds a key's version at a time. The other holds only the current versions.
CREATE INDEX {by_key} ON {target} ({indexed}, {from});
CREATE INDEX {by_end} ON {target} ({indexed}, {to}) WHERE {is_open};
