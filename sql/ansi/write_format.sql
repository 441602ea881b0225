-- Records the format of scdd's tables.
INSERT INTO {format_table} (format_version) VALUES ({version});
