-- The format of scdd's tables.
CREATE TABLE {format_table} (format_version {integer_type} NOT NULL PRIMARY KEY) {table_options};
