-- What scdd knows about each target, as JSON.
CREATE TABLE {targets_table} (target {name_type} NOT NULL PRIMARY KEY, locks {bigint_type} DEFAULT 0 NOT NULL,
    state {long_text_type}) {table_options};
