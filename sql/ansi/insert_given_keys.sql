INSERT INTO {rows} (source_row, {key}) VALUES {given};
