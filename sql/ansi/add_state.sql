-- Starts to keep state under a name.
INSERT INTO {table} ({column}, state) VALUES ({name}, {state});
