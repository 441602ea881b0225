-- Lets a table be searched.
CREATE INDEX {index} ON {table} ({indexed});
