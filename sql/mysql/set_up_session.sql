-- Only this session is set. Strict mode turns a value that would be cut into an error. Zero dates and a
-- surrogate key of 0 must survive being copied. READ COMMITTED leaves staging's writers alone, but a binary
-- log of statements does not allow it.
SET SESSION sql_mode = CONCAT_WS(',', NULLIF(REPLACE(REPLACE(REPLACE(REPLACE(@@sql_mode,
        'TRADITIONAL', ''), 'NO_ZERO_DATE', ''), 'NO_ZERO_IN_DATE', ''), 'PAD_CHAR_TO_FULL_LENGTH', ''), ''),
        'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'),
    time_zone = '+00:00', lock_wait_timeout = {lock_seconds}, innodb_lock_wait_timeout = {lock_seconds},
    autocommit = 1, completion_type = 0, wait_timeout = 604800, net_write_timeout = 3600,
    sql_safe_updates = 0, sql_select_limit = 18446744073709551615,
    {isolation_setting} = IF(@@log_bin AND @@binlog_format = 'STATEMENT', 'REPEATABLE-READ', 'READ-COMMITTED'),
    sort_buffer_size = 16777216, tmp_table_size = 134217728, max_heap_table_size = 134217728,
    {join_settings} {own_settings};
