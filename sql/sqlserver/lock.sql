-- Takes the target's lock if it is free. It lasts as long as the session. This is one batch, for the
-- variable's sake, and no count of rows may come before its answer.
SET NOCOUNT ON
DECLARE @granted int
EXEC @granted = sp_getapplock @Resource = 'scdd_{lock_number}', @LockMode = 'Exclusive', @LockOwner = 'Session',
    @LockTimeout = 0
SET NOCOUNT OFF
SELECT CASE WHEN @granted >= 0 THEN 1 ELSE 0 END;
