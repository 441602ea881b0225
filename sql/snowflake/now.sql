-- The database's clock, in UTC.
SELECT TO_VARCHAR(SYSDATE());
