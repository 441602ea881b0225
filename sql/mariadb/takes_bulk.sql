-- The server refuses rows of parameters in bulk while it logs statements for its replicas.
SELECT NOT (@@log_bin AND @@binlog_format = 'STATEMENT');
