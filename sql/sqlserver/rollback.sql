-- Takes back everything since the transaction began, unless an error has done so already.
IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;
