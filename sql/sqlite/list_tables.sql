-- The tables. The last column marks an index, whose name no table can have.
SELECT NULL, name, type = 'index' FROM main.sqlite_master WHERE type <> 'trigger';
