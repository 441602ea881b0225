-- A connection has just the schema "main".
SELECT NULL, name, type = 'index' FROM main.sqlite_master WHERE type <> 'trigger' AND lower({schema}) = 'main';
