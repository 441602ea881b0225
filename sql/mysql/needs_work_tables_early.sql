-- With GTIDs and a binary log of statements, no temporary table can be created inside a transaction.
SELECT @@log_bin AND @@binlog_format = 'STATEMENT';
