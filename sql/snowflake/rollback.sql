-- Takes back everything since the transaction began.
ROLLBACK;
